# Sloppy questions on other people's documents, model-written and model-labelled. A covered question
# lists pieces of text, any of which makes a reply right. Every other question is held out.
$PUBLIC_DATA/notes/ignoring-things.md:
  covered:
    where does the gitignore go: [root directory of our project]
    whats the file called that lists what to ignore: [called `.gitignore`, .gitignore file is a text file]
    why would i ignore files at all: [waste of disk space, distract, accidentally]
    whats the point of ignoring stuff: [waste of disk space, distract, accidentally]
    what happens to files that are already tracked: [continue to track, will not be ignored with]
    i already committed a png will it get ignored now: [continue to track, will not be ignored with]
    how do i ignore all pngs: ["*.png", ends in]
    what does *.png mean: [ends in, ignore all png]
    can i force git to add something: [git add -f]
    how to override the ignore rules: [git add -f]
    how do i ignore csv files everywhere: ["**/*.csv", regardless of their position]
    what does **/*.csv match: [regardless of their position]
    can i make an exception for one file: [exclamation point, "!final.png", negate]
    how do i unignore a file: [exclamation point, "!final.png", negate, git add -f]
    how do i ignore just one subfolder: [pictures/cake/]
    can i ignore a folder but keep one of its subfolders: [create an exception, "!pictures/pie/"]
    what kind of files do people ignore: [backup files]
    does ignoring save space: [waste of disk space]
    what is a gitignore: [is a text file, root directory of our project]
    is gitignore a text file?: [is a text file]
    how do i ignore my log files: [log_*]
    what if i try to add an ignored file: [Use -f, accidentally, git add -f]
    will my teammates want the same ignore list: [sharing our repository]
    why track the gitignore: [sharing our repository]
    list ignored files: [git status --ignored]
    is there a command to show what git ignores: [git status --ignored]
    how do i create the gitignore: [nano .gitignore, creating a file]
    how do i check whats in my gitignore: [cat .gitignore]
    what does pictures/ do in the file: [everything in the]
    can i use wildcards: ["*.png", "*.csv", "*.dat", log_*, pictures/*]
  not_covered:
    - how do i undo a commit
    - how do i push to github
    - is there a global gitignore for all my repos
    - how do i remove a file from git history
    - what is a merge conflict
    - how do i make a new branch
    - who invented git
    - is gitignore case sensitive
    - can i use regular expressions in it
    - how big can a repository be
    - does svn have something like this
    - what is gitkeep
    - how do i rename a file in git
    - how do i install git on windows
    - what does git stash do
    - can i ignore files by size
/usr/share/doc/git-doc/gittutorial.html:
  covered:
    how do i set my name and email: [user.name]
    where can i read about a command: [man git-log, git help]
    how do i start a new repo: [git init]
    whats the index: [staging area]
    what is the staging area: [staging area]
    how do i see what im about to commit: [--cached]
    can i skip the add step: [git commit -a]
    does commit -a pick up new files: [but not new]
    how long should a commit message be: [50 character]
    how do i see past commits: [history of your changes, list those commits]
    can the log show the diffs too: [git log -p]
    how do i make a branch: [create a new branch]
    how do i know what branch im on: [asterisk marks]
    how do i change to another branch: [git switch]
    how to combine two branches: [git merge]
    what happens when theres a conflict: [markers will be left, manually fix, resolve conflicts]
    get rid of a branch i dont want anymore: [git branch -d, git branch -D]
    are branches expensive: [cheap and easy]
    how do i copy someone elses repo: [git clone]
    what does pull actually do: [two operations, merges the changes from]
    should i commit before pulling: [committed before initiating]
    can i look at their changes without merging: [without merging]
    whats the difference between two dots and three dots: [three-dot, reachable from]
    can i clone over ssh: [ssh protocol]
    do i have to type the whole hash: [any initial part]
    how do i give a commit a name: [git tag]
    is reset --hard dangerous: [Be careful, publicly-visible]
    i already pushed, how do i undo it: [git revert]
    how do i search the code for a word: [git grep]
    how do i find which commit broke something: [bisect]
    can a commit have two parents: [more than one parent]
    how do i see an old version of a file: ["v2.5:Makefile"]
  not_covered:
    - how do i rebase
    - how do i ignore files
    - what is a submodule
    - how do i cherry pick a commit
    - how do i open a pull request
    - can git handle big binary files
    - how do i change my last commit message
    - how do i rename a branch
    - is git free
    - what are hooks
    - how do i generate an ssh key
    - how do i squash commits
/usr/share/doc/apache2-doc/manual/en/howto/htaccess.html:
  covered:
    whats htaccess for: [per-directory basis]
    does it affect subfolders: [all subdirectories]
    can i give the file a different name: [AccessFileName]
    is the syntax different from the main config: [same syntax]
    what decides which directives i can use: [is determined by, in categories]
    is it on by default: [default value of, completely ignored]
    should i use it if i have root: [access to the main server configuration, access to the main configuration, do not have root]
    when does it make sense to use one: [do not have root, not willing]
    does it slow the server down: [performance hit, loaded every time, additional file-system]
    why is the main config better: [performance and security, loaded once]
    is it a security risk: [no control, performance and security]
    how often is the file read: [every time a document, on every request]
    can i allow only some directives: [AllowOverrideList]
    how do i turn htaccess off: [disabled completely]
    which one wins if theres one in the parent folder too: [may override directives, overrides any earlier]
    how do i password protect a folder: [AuthType, AuthConfig]
    how do i turn on ssi: [enable Server Side Includes, +Includes]
    why is my rewrite rule not matching: [leading slash, relative to the current directory]
    are the regexes cached: [recompiled]
    how do i let python scripts run in a folder: [+ExecCGI]
    is cgi still recommended: [legacy mechanism]
    my htaccess does nothing, why: [Most commonly, AllowOverride None, completely ignored]
    how can i tell if its being read at all: [nonsense word, HTTP 500]
    im getting a 500 what should i check: [error log]
    how do i stop users running scripts: [prevent script execution]
    do i need it on shared hosting: [managed hosting]
  not_covered:
    - how do i redirect http to https
    - does nginx read these files
    - how do i block an ip address
    - how do i make a custom 404 page
    - what permissions should the file have
    - how do i enable gzip
    - how do i install apache
    - how do i set cache headers
    - is there a size limit for the file
    - how do i set up a virtual host
/usr/share/doc/python3.11/html/tutorial/datastructures.html:
  covered:
    how do i add something to a list: [Add an item, add an item, Insert an item, Extend the list]
    how do i put something at the front of a list: [front of the list]
    what if i remove something thats not there: [no such item]
    what does pop give back: [and return it, returns the last item, which returns a value]
    how do i empty a list: [Remove all items, clear the entire list]
    how to find the position of a value: [zero-based index]
    how many times does x occur in my list: [number of times]
    is copy deep: [shallow copy]
    why does sort return none: [only modify the list, design principle]
    can i sort a list of numbers and strings: [be compared to strings, not all data can be sorted]
    is a list ok for a queue: [not efficient, beginning of a list is slow, deque]
    why is popping from the front slow: [shifted by one]
    whats a list comprehension: [concise way, consists of brackets]
    how do i transpose a matrix: [transpose rows, zip(]
    del vs pop: [differs from the]
    can i change a tuple: [not possible to assign, Tuples are immutable]
    how do i make a tuple with just one thing in it: [value with a comma]
    difference between list and tuple: [Tuples are immutable, Lists are mutable, different purposes]
    can a set have the same thing twice: [no duplicate]
    are sets ordered: [unordered]
    how do i make an empty set: [create an empty set]
    can a list be a dict key: [use lists as keys, any immutable type]
    what happens if i set the same key again: [is forgotten]
    what if the key isnt there: [non-existent key]
    do dicts keep their order: [insertion order]
    how do i check if a key exists: [single key is in]
    how to loop over keys and values together: [items()]
    how do i get the index in a for loop: [enumerate]
    how do i go through two lists at once: [zip(]
    how do i loop backwards: [reversed(]
  not_covered:
    - how do i read a file
    - what is a decorator
    - how do i make a class
    - are lists thread safe
    - how much memory does a dict use
    - what is a frozenset
    - how do i save a dict as json
    - how do i shuffle a list
    - what sorting algorithm does python use
    - how do i catch an exception
    - how do i install numpy
    - what is a heap
/usr/share/doc/postgresql-doc-15/html/datatype-numeric.html:
  covered:
    how big can an int get: ["2147483647"]
    how many bytes is a bigint: [8 bytes]
    what should i use for money: [monetary amounts, storage and calculations]
    which integer type should i normally pick: [common choice, typical choice]
    when would i use smallint: [at a premium]
    what if the number is too big for the column: [result in an error, error is raised, cause an error]
    is numeric slow: [very slow]
    what does scale mean: [fractional part]
    whats precision: [total count of significant]
    can the scale be negative: [negative scale, positive or negative, -1000 to 1000]
    whats the highest precision i can declare: [is 1000]
    what happens to extra decimals: [will round]
    is decimal the same as numeric: [are equivalent]
    does nan equal nan: [values as equal, not considered equal, not compare equal]
    can i store infinity: [special values, can only be stored]
    how does it round 2.5: [ties away from zero]
    are floats exact: [inexact, Inexact]
    how many digits does a double keep: [15 digits, 15 decimal digits, 17 significant]
    how do i get an auto increment id: [autoincrementing, AUTO_INCREMENT]
    why are there gaps in my ids: [holes, used up]
    is a serial column automatically unique: [this is not automatic]
    when do i need bigserial: [anticipate the use]
    what happens to the sequence if i drop the column: [dropped]
    is int8 standard sql: [are extensions]
    how much space does a numeric take: [two bytes for each group]
    what is plain float without a number: [no precision specified]
  not_covered:
    - is there an unsigned int
    - how do i store a date
    - how do i convert a string to a number
    - how do i generate a random number
    - can i store complex numbers
    - how do i create an index
    - what is a uuid
    - how do i change a columns type
    - how do i back up my database
    - how do i store a boolean
