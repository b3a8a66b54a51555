# Questions on notes/ignoring-things.md of the public data. Model-written and model-labelled: a covered
# question lists pieces of text, any of which makes a reply right. Every other one is held out.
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
