# What a learner might say of a topic, model-written and model-labelled. Every other one is held out.
quarto:
  wrong:
    - so whoever makes a line of four loses
    - the board is 5 by 5
    - so i pick my own piece
    - diagonals dont count
    - you can move a piece after placing it
    - the dark pieces belong to one player
    - so its a game for four people
    - luck decides a lot
    - all four traits have to match
    - you can skip your turn if you want
    - some pieces are identical
    - the game can never end in a draw
    - you capture pieces by surrounding them
    - so the board starts full
  right:
    - so my opponent picks my piece
    - the board is a square of sixteen
    - diagonals work as well
    - pieces stay where you put them
    - nobody owns a colour
    - so its for two people
    - theres no luck in it
    - one shared trait is enough
    - i cant skip my turn
    - every piece is different
    - so a draw is possible
    - nothing gets captured
    - so four in a row with something in common wins
    - i place a piece and then hand one over
$PUBLIC_DATA/notes/ignoring-things.md:
  wrong:
    - so i should never commit the gitignore
    - theres no way to add an ignored file
    - git stops tracking files once you ignore them
    - so the exclamation mark ignores even more files
    - you cant see which files are ignored
    - gitignore only works for files and not folders
    - the gitignore goes in my home directory
    - so gitignore is a binary file
    - tracking backup files saves disk space
    - so git status gets messier with a gitignore
  right:
    - so i should commit the gitignore
    - i can force git to add an ignored file
    - files that are already tracked stay tracked
    - so the exclamation mark makes an exception
    - git status can show the ignored files
    - it works for folders too
    - the gitignore goes in the project root
    - so gitignore is just a text file
    - tracking backup files wastes space
    - so git status gets tidier with a gitignore
/usr/share/doc/postgresql-doc-15/html/tutorial-transactions.html:
  wrong:
    - so other sessions see my updates straight away
    - a transaction can be half done
    - a crash can lose a committed transaction
    - so rollback saves my changes
    - without begin nothing is a transaction
    - savepoints throw away the whole transaction
    - you can only roll back to a savepoint once
    - so transactions are a rare feature of databases
    - a transaction holds just one step
    - so commit cancels the updates
  right:
    - so other sessions dont see my updates until i commit
    - a transaction is all or nothing
    - a committed transaction survives a crash
    - so rollback cancels my changes
    - every statement runs in a transaction anyway
    - savepoints let me undo just a part
    - you can roll back to a savepoint several times
    - so all databases have transactions
    - a transaction bundles several steps
    - so i wrap it in begin and commit
