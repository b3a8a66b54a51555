# The documents of Debian 12's git-doc, apache2-doc, python3.11-doc and postgresql-doc-15, and of npm.
# The sampled questions stand by their digests, and are all model-labelled.
tuning:
  documents:
    /usr/share/doc/git-doc: >-
      gitworkflows.html gitignore.html gitsubmodules.html gitcredentials.html giteveryday.html
      gitattributes.html githooks.html gitrevisions.html gitglossary.html gitcli.html gitfaq.html
      gitrepository-layout.html gitcore-tutorial.html gitdiffcore.html gitmodules.html
      gitnamespaces.html git-bisect.html git-worktree.html git-stash.html
    /usr/share/doc/apache2-doc/manual/en: >-
      caching.html logs.html urlmapping.html howto/cgi.html howto/auth.html sections.html
      content-negotiation.html ssl/ssl_intro.html misc/perf-tuning.html rewrite/intro.html
      configuring.html env.html howto/ssi.html howto/reverse_proxy.html misc/security_tips.html
      rewrite/flags.html dso.html stopping.html filter.html handler.html mpm.html suexec.html
      howto/http2.html howto/access.html rewrite/rewritemap.html vhosts/name-based.html
    /usr/share/doc/python3.11/html: >-
      tutorial/classes.html tutorial/modules.html howto/logging.html howto/unicode.html
      howto/sockets.html howto/regex.html howto/functional.html tutorial/errors.html
      tutorial/inputoutput.html tutorial/controlflow.html tutorial/stdlib.html
      howto/descriptor.html howto/urllib2.html howto/curses.html tutorial/stdlib2.html
      tutorial/venv.html tutorial/introduction.html tutorial/datastructures.html howto/sorting.html
      howto/enum.html howto/ipaddress.html faq/library.html faq/design.html
      tutorial/floatingpoint.html howto/argparse.html howto/annotations.html faq/programming.html
      library/heapq.html library/random.html library/csv.html library/threading.html
      reference/executionmodel.html reference/import.html
    /usr/share/doc/postgresql-doc-15/html: >-
      ddl-constraints.html indexes-types.html routine-vacuuming.html transaction-iso.html
      ddl-schemas.html backup-dump.html queries-table-expressions.html explicit-locking.html
      role-attributes.html warm-standby.html datatype-datetime.html ddl-partitioning.html
      textsearch-intro.html ddl-priv.html ddl-rowsecurity.html continuous-archiving.html
      queries-with.html arrays.html datatype-json.html using-explain.html wal-configuration.html
      sql-syntax-lexical.html textsearch-dictionaries.html ddl-inherit.html ddl-alter.html
      datatype-character.html rangetypes.html rowtypes.html trigger-definition.html
      planner-stats.html populate.html collation.html hot-standby.html textsearch-controls.html
      plpgsql-cursors.html
    $PUBLIC_DATA/notes: >-
      ignoring-things.md
    /usr/lib/node_modules/npm/node_modules: >-
      node-gyp/README.md semver/README.md pacote/README.md @npmcli/arborist/README.md
    /usr/share/doc/nodejs: >-
      README.md
    /usr/lib/node_modules/npm/docs/content: >-
      using-npm/scripts.md using-npm/workspaces.md configuring-npm/package-json.md
held_out:
  documents:
    /usr/lib/node_modules/npm/docs/content: >-
      using-npm/scope.md using-npm/developers.md configuring-npm/npmrc.md
      configuring-npm/folders.md using-npm/logging.md
    /usr/share/doc/git-doc: >-
      gittutorial.html gittutorial-2.html git-rebase.html git-merge.html git-tag.html
      git-sparse-checkout.html
    /usr/share/doc/apache2-doc/manual/en: >-
      getting-started.html custom-error.html socache.html server-wide.html bind.html
      howto/htaccess.html howto/public_html.html ssl/ssl_faq.html rewrite/remapping.html
    /usr/share/doc/python3.11/html: >-
      tutorial/interpreter.html howto/logging-cookbook.html faq/general.html faq/extending.html
      library/json.html library/shutil.html library/unittest.html library/collections.html
      library/pickle.html library/decimal.html
    /usr/share/doc/postgresql-doc-15/html: >-
      tutorial-window.html tutorial-transactions.html tutorial-agg.html role-membership.html
      datatype-numeric.html ddl-generated-columns.html indexes-partial.html multibyte.html
      plpgsql-control-structures.html plpgsql-statements.html ssl-tcp.html
      manage-ag-tablespaces.html sql-expressions.html
  sensible: >-
    q0487df08 qaa49f90f q81bfd45d qe6b781f9 qc756b21a qb916bd98 qf87192e8 q787b258d q82104d5f
    qfa1e0269 q80c8e1a3 q020ace02 q6c87ad66 q11feeda6 q8a7744f8 qca05bf77 q485fea34 q6d570073
    q3a59e784 q53ea4e67 q2075b0e0 q0d31406f q70472fbd qdf99fb53 q1c475e93 q206d7537 q4d9075e0
    qf7795637 qe9b450a6 q86436b97 q9b1654a4 qe59f7738 q6f1efaf4 q469a1f3f q3db594ec q68d63b50
    q4279542f q2b699f98 q348bf65d q514f25c8 qa645c43e qc54ef44c qf5182e7c q6cb12a0a q28f6c1f0
    q3a9f167b qe5821263 q192f2c39 qaa4f67e2 qd7ef1c0c qcf736357 q23498e05 q64e50e70 qa23948dd
    qcd902d21 q9e9b2f95 q47c8d9de q10119eca q616fd5a2 qdfe5b34e qf7c9e572 qe8e2a35e qf47670e0
    q41c7865d
  faults:
    not worth knowing, or about an example: >-
      q3bee2938 qe46b9e4f qf5ececdc q657ff987 qb730a9bd q9b11f482 q4dbaa0ec qbb9d8dac q7fc39b0c
      qd03c3019
    unclear out of its context: >-
      qba8ae9a8 q42df894e q3deff6c8 q8a8651e6 q49ca93ac qf873e8ed q28261549 q0c190948 q9687dc03
      qf1fc279e q2968efb1
    more than one defensible answer: >-
      q398d3292 qa65e4827 q597b8b79 q7b02af8d q2aaee365 q2073f900 q01ae9d45 qbfab24f2 q59d23513
      qcaf8ea5d
    given away: >-
      q0c1a4863 q39730a70 qb31d6421 q788cdbe7 qddab8736
