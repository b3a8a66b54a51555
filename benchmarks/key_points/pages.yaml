# Model-labelled. See pages.py.
- repository: basecamp/handbook
  commit: "c9536061f2"
  path: making-a-career.md
  key: "85f86ad5 3325d3b8 d7808c9c 6190305e 5c32c96b 3d61492c 0555aee3 2959814a 57b231b2 5efe887b
    4c6e3a65 c46719f9 fb226f18 0ae5ad9c 8b48e2e3 2e98da2c"
  noise: "88e1c60f 949b1bdf 6927e6ee 812b3ddd ed5c6e76 b4ae9e06 88613617 6bf64b7e 20bc02d6"
- repository: basecamp/handbook
  commit: "c9536061f2"
  path: how-we-work.md
  key: "a4494c8a d63212aa bd3a1b91 2dc24c70 f20dff56 48ff2d91 5cf80290 4cf0bf83 0536ce14 fdd2e380
    6dd968b5 b7ffaeb2 395ee643 0af95bf4 23f8f8aa 9fc78779"
  noise: "2f3596da a6eed2d7 791c808c b3cb7fec b28b6378"
- repository: clef/handbook
  commit: "a9a576eb73"
  path: Employment Policies/Working Remotely.md
  key: "8ce24369 cd259bcd 221eae81 26fba2f5 9ad563e1 1542c900 f15d9005 d529f3de 3eca36aa a9addcf6
    97cd558c 5b5504a1 c5593fb8"
  noise: "83fba360 4ae93264 5678a631 8fb5f0de f624e4f7 75ed2081"
- repository: clef/handbook
  commit: "a9a576eb73"
  path: Onboarding Documents/Welcome to Clef.md
  key: "735d9996 226d1467 7a150ed3 2f817b43 bcfb1f7d e1b3cf3a 34b47e3d"
  noise: "b0d4e3df 6fd53cb1 363312ef 3bd55874 14767c0f e79d674b 701659dd a861a42e b0719540 e315dc0f
    9da27bd1 f6ad9016 fb8386c6 d694b5a7 b6716f5b 3e33d3eb 0cf3ed3b 7559ad50 91bca1fa"
- repository: madetech/handbook
  commit: "feab1851a7"
  path: benefits/help_to_buy_tech.md
  key: "bca52fb8 56fad632 61872dc4 f75050fe 68807a3f b55f8b1e dc28684a 79334880 7d092227 da198428
    1cf0287a 9aa6cde5 99a1578d 870e5f65 59943611 c093a01f 2096a278 e9f757ec 5c10f498"
  noise: "ee62f9fb 3b426f74"
- repository: CivicActions/guidebook
  commit: "cf959508c8"
  path: company-policies/performance-management.md
  key: "d73a4067 e21dd707 3fbe6061 db94d2da 50f2b2bc 8b9a8b0d c4921cf9 e772396f e3f4b7e9 96a4ce3d
    4712333b 83604ef3 3d35d8d1 9b8a430d 6ca95288 b881cfcc 7824e461 7d3d5825"
  noise: "11e36f46 4dae49e8 fc3608de 6e388e14 32599227 0164f3a9"
- repository: CivicActions/guidebook
  commit: "cf959508c8"
  path: common-practices-tools/security/encryption.md
  key: "6c235a8d 9919c5f4 aab2f529 d658bd8f 35b95364 48a458e4 42390c2b 7fbd8405 2e712a10 aa4c7c00"
  noise: "da04f4ee 675a2a20 9c14f28b ec023410 cc5e1e0a 2de1e0b8 35e8937e 368afe4e 3ca6369b d8783c6e
    8a767781 455e5182"
- repository: teamniteo/handbook
  commit: "482cd42ace"
  path: 5_People/benefits.md
  key: "7c207f00 78675060 19fd6937 94ceeb6e c75795b2 404acffb a7d0cdbd d917e987 2e3d8690 40f9b8fe
    55f34952 5dbcfe80 f87e03f2 8a2b6ea1 54532029 45681630 184c4509 96b148af 14fec77b 33cdcf24
    d4ce936a 3b2b88c7 9902b7e2 3678f6e5 ee9bdaf6 fd8cbf25 711c6a23 5e5084cd f685ade8"
  noise: "d2e174ec c107dc34 82f6668a 9f81d3f3 4f5d3ff1 d3df5b84"
- repository: teamniteo/handbook
  commit: "482cd42ace"
  path: 2_Operations/security.md
  key: "ad51b283 f33152af 8c6b354d 9a93f639 879c4176 6884f5da b91c4bf8 13b0a74e e7732388 f5aed15d
    9bc2809e a775d974 980f2043 0e071f06 cb06f1fe 9f57b500 bda7bc3d cd6addb9 6adae0b9 92add99a
    743ba384 0466957f ebb6ae7e c0569019 be553d6f"
  noise: "158de097 2be1d9be 18c4a965"
- repository: teamniteo/handbook
  commit: "482cd42ace"
  path: 4_Marketing-Support/support.md
  key: "b44c30db 2ad6c925 4c85266c 99ea5116 d8618614 19b84be5 6f28ab2e eade31cf c9ba8af2 847faaad
    62aa1596 90daae63 a968d0de 87a89e46 e003b3e5 47066c2c"
  noise: "0265aa3c 42868cf7 9df4cf11"
- repository: sourcegraph/handbook
  commit: "5752928b21"
  path: content/departments/security/security-incident-response-process.md
  key: "b86ddb36 eadcd9f6 8f1290a4 7a13a6cf b9c8f895 0b2dfece a55f286f 3d4af6ad 7e6b4287 85f20207
    498c62da c9cecbeb 9b5d9f12 cfa6b508 e6f3fbd6 5cc72f4a 9a584d9b 2f2ea700 83b449dd 6d48bebf"
  noise: "f5a0e505 54a32949 472d2a77 9e8c6f51 ef30ca6c"
- repository: sourcegraph/handbook
  commit: "5752928b21"
  path: content/benefits-pay-perks/benefits-perks/spending-company-money.md
  key: "ed9d809a 3f4a187a 824a94f7 a16e951d 72866eab ee1939a5 61ce4850 b4a5abc6 c06fa168 62f54cc6
    8239ba21 d7a660ff 2916616d afb2462b 486c3801 0ee95c65 7896a80e f546842d 0738cf55 8103ffa6
    7a6bdfd2 3d02568e ed36204a 469e6151 7a43196d c8a58166 0b0b0a10 a6e072f5 ea9defff d1b36f5c
    f20f13d0"
  noise: "9ee8842c f6e9b1e1 2f54ca9b e6ca3eca 7deaf03b 77a7bd89 44e31f73 10901516 0b69ac17 6ce52eec
    1f90d202 d528b902 dfd8dcc9 e0f27016 bb36d9d1 09e3024d"
- repository: sourcegraph/handbook
  commit: "5752928b21"
  path: content/company-info-and-process/communication/retrospectives.md
  key: "2182cda0 4eb05ba8 9a5c68ee d529214d c1fd8c60 175a5bf3 bc5bfcbe 34df1d23 8acd39be 29302c4b
    4e1dc4d0 dc3d34c5 083781f3 94ecb916 04af389e b0b3e938"
  noise: "5c8d94cb 1e9319ba b4f8ad08 41daed88 f39a4570 e6a7c55e 9d7bfb7e 57d3e1c7 9622f4e4 fa1c298d
    ee636534 c5b165c8 7c7103b0 181127ce"
- repository: hackerbay/Employee-Handbook
  commit: "0494cd2c2b"
  path: people-operations/salary-and-leave/README.md
  key: "9d33d939 584656bb 278b1d64 075b258c a9a18988 a8a2a9f3 91634ea7 ecb2af0a ff181198 bcd7883c
    008002f2 0c11f343 f162aca7 575d5fc1 adfd4c02 497c3eab 9c0210f4 2865c4d0 6a55d541 959c05f7
    2cc46e25 59671bfb f5bfcbac"
  noise: "60143fcb 6e7b413f 324f78fa 829dc57d"
- repository: hackerbay/Employee-Handbook
  commit: "0494cd2c2b"
  path: people-operations/underperformance/README.md
  key: "7ca2eecd ca23421a a7d6e0d3 a77e3fdb 0f1d6d9d a439631d cabaff95 fe1f1c40 bc07f113 a192b413
    d24216fc 897d9caa 59678bd1 0c434f4a a41ecea0 f935ad54 d1abbaf0"
  noise: "7164813e f469abbb aa5e8c1e c4fc981a 33ecd56d 191f8882 733f411b"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/general-information-and-resources/tech-policies/security-incidents.md
  key: "739c8d64 3e44670a 487d6594 b25b9238 0d00b6bf 29f2b9a8 a4366058 797c05a5 3c4693ca 3436cf4e
    873e83af 0580317b 276290cd d62009f2 5673d052 3d2f814e 0b7b5f3e 49ba5eae 77580ef4"
  noise: "47875860 28952649 941802b1 c74f7f76 5eb21900 7ecaf158 0bd3b5a1 90a0f82b 6df4e3f5 a610e4b9
    cbf27a5c 7f60b9c8 8e672e58 327e0a44 dff183f7 1a9f1f7f dd23752c a4d4e026 d0c2286c 453934d3"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/training-and-development/conferences-events-training.md
  key: "2f99a5fe 7d114526 abea42ee 31ff0bb9 4c03d69f 8910fe6c 3057db98 3d25ed1e f2d47b1e f4903250
    e900eaa5 bff7af01 37a0ed7f df3a0570 88b324b7 cf6161d0 8969e7d4 6100e977"
  noise: "e1331eb1 e034dffb 4a1d5af6 b0a72ec1 47eea60a dd9900e6 adb8b23f 034b786a 3eba2220
    869bee65"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/getting-started/equipment.md
  key: "8c1fbe8f 0b36f252 fb7088b9 322c47b5 86260106 b8db9842 dc3d42e9 7789e248 64f81a03 c853ef21
    8b6cab26 0bc8a558 b1a7f05d d8c79282 b09b64f1 aeba3d41 a5267e57 24466e3f 5a3ed412 e3c55dc9
    e46392da 3c528e74 8629d33f 8714138d 409fbe1c"
  noise: "8acf4c76 7374a6ef 0382b1d1 53eb5779 be1f78a3 0a88af24 5f9b8de3 bb8d5a54 bad3479d ba47bf65
    2957a8d1 2ddb66d8 250b2eea"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/hiring-staying-or-changing-jobs/leaving-tts.md
  key: "b30b5fea 0608a9c2 bfa2e50b 52e15137 0409d5a6 b7a3c385 366d20ff 8293cb54 7d927daf aec31f21
    6382cbca 69c08dda eee85a30 5ed06f8a 31ca4c46 d0017f95 dd17bd95 684b0483 898e936c 1ccb0c99
    6f992ebe a2ff4a7f"
  noise: "932aca8a 19c34db1 9efe496d fa695eb7 5ebee360 fad107e5 04a7bd15"
- repository: ankitects/anki-manual
  commit: "91630ddcdc"
  path: src/templates/generation.md
  key: "ba4caebf 981b43a1 29043a44 ec5d3895 cbcb3d02 aa7fd0e7 566f3ea5 784f09bc b6a9ba88 f2632e88
    2d5f0d58 0ed929e5 5851dc1e acfbd7bb bf76ff18"
  noise: "92f31b5e a1ba418d a255554b"
- repository: obsidianmd/obsidian-help
  commit: "fa179e91e8"
  path: en/Linking notes and files/Internal links.md
  key: "b5ac57ac 92276a9d d7e4955c 9e827857 30d1d0f9 301194af 653ead0e 97537c24 8ec07d05 0db06871
    4d771525 825625d9 d4f56fd2 77577e7e 72b462a7 055416de f9920397 ed27c28f cbaf405a fa75598b"
  noise: "b0b8dafe e025d794 cda9334d db66618f"
- repository: obsidianmd/obsidian-help
  commit: "fa179e91e8"
  path: en/Teams/Security considerations for teams.md
  key: "bcc77b45 63c33431 fe0b9b34 71320501 dd9d5100 36994939 88ad9223 8c984fc2 0e38f690 dce0f7a8
    e9b38829"
  noise: "833cdd04 75ed5dc3 7766b49a"
- repository: direnv/direnv
  commit: "b00e451f54"
  path: README.md
  key: "6f183a9a 71859c88 df6d00a7 e1b2572d e7fcbc00 62859e3a beceff30 d4cd96b1"
  noise: "d95a6703 f40ba528 b77fc91c eb8c9f0b 1f684b7f 11fd8eaf 3561b541 f528f259 438e640f 5b3558dc
    47e3eb2c fae0c058 187a0d52 74190ff6 11b0bb2c 54bfc3f5 52690834 2b1cbf69"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: http/redirects.md
  key: "150792ac 1020b36d 3aa81c9e fe6df2f6 856277ab eeca6320 356c15f9 22913277 bb605c5f 353ee0de
    d353f727 801334ae c01324fb 079a31f8 0ad32bfa c1711d4b c96f32ae"
  noise: "8b57a55f"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: http/post/multipart.md
  key: "7862528c 9706200d cc19d519 cffb6c37 ddfd242b 58ce52ef 38627f63 124c7c33 7b549b5e f65f3aea
    9a58ef15 506d8a31 36b72746 56c2321c"
  noise: "9d7f4bfb 502891e6 eaed64ea"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: transfers/conn/proxies.md
  key: "3c75679d 7bb0cab3 47fa39f9 5e1a6049 ada1d9e5 8e3c6c2a 4b536087 0cf9697e c9203d1f 5ce1046c
    cee4c564 c9f8cd14 5a11e523 da4d53f6 862bf873 f3456ddb 33139680 8484de54 a7fd62d1"
  noise: "c4d55ce2 bb3850e1"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: http/browserlike.md
  key: "cd372e8a b524c27d fd26add2 4e6847b4 b6be7360 261a4ec7 ed6c22b8 74bb78c2 6a6951aa 817db1ea
    f58f075d 4d36c3ab"
  noise: "d039fcd8 4ce01286 cc49548a"
- repository: ankitects/anki-manual
  commit: "91630ddcdc"
  path: src/sync-server.md
  key: "c0a64541 f52ce796 78953d0a 9d33c3c8 97889579 aa754252 24792d13 4217a727 c3b7a6c8 f276a102
    7a9f997f d6480a00 14b01342 b18160c4 b5e36bc0 2f9451ac 1d3506f8 5e06b20c"
  noise: "1e1bc9dd 33e71d8f 5bfd62cd"
- repository: ankitects/anki-manual
  commit: "91630ddcdc"
  path: src/background.md
  key: "4adf540d b352db8d 45584f77 b34f7e81 d43d92ec 82830d65 2c1f6676 256957a1 97a0096a 4d4fcbf9
    38366ca5 79d7d28a"
  noise: "e2268526 b3e99e0f 43a4938c 2d11314c"
- repository: obsidianmd/obsidian-help
  commit: "fa179e91e8"
  path: en/User interface/Tabs.md
  key: "198add25 daba38b8 6eae309f 457a3133 cced03cc d3c603f2 38db433f 474ba472 e121b876 08d4efae
    11c82db7 7f49f659 b8cf3795 3c8dccdc 92ce4f21"
  noise: "5f98df4a 6762ee87 8fbe81f5 c0a84e95"
- repository: restic/restic
  commit: "a80be1478a"
  path: CONTRIBUTING.md
  key: "f9cf02ee 640d63b0 84f6653e 1bd36662 23bd7ee0 1dbfa135 9d1fd787 f0c20f66 6c97b7bc 4a28a569
    1c1f42fe 1b60be67 64b98476 164230b6 47ab4015 9102e873 64c006cc 3969df29 85a1e627 c51e8af3"
  noise: "0aa9cf53 bc1f8f1f ba64f922 138e9ddd 4570459a af67cd4a 35ee6ac7 72f3e96d 29c64129 fd129dec
    3fe9a554 7771708a"
- repository: restic/restic
  commit: "a80be1478a"
  path: README.md
  key: "50ea5922 022a49ff 75aca926 80e0b569 50b174c3 63ac72ec 3f8d7ea0 e5a27c7c 6aabb3c5 ccbd9b81"
  noise: "56c34f61 2fdb9cd8 f609d2c9 ddd43214 0ddc4100 68ced33f 3acee79c"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: libcurl-http/cookies.md
  key: "aeb16dc1 45500642 54a69b26 d74715bb 2643eba6 aedac255 4e2840ed e6fa5f87 004cd4be dddd077c
    377dbf45 17f0e7e3 27295b82 9d6d64fe"
  noise: "6c744bf0"
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: usingcurl/tls/session.md
  key: "4c135407 b023a0e8 b9a46db6 28e7d7c9 7df199fd 7c5e43c7 e2d72b18 3b665e52 1d3bccab 30b4cd25
    247719c6 3f61aac3 96734e0f a320d686 a385a340"
  noise: ""
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: cmdline/progressmeter.md
  key: "7c017583 c64978c3 328eaae8 acdfb1a3 a5676468 47ec17b8 11eee6d9 ee4efabd 4a7010ba"
  noise: ""
- repository: curl/everything-curl
  commit: "de1a7e71c7"
  path: build/autotools.md
  key: "d7d7b01b 2631bc7e c886e701 fab78aec 9582a4a7 da975011 c2be6a55 8db2c107 fc129c86 fa3f8efc
    e09d5729 0220a30d 8f9470da 664bd81f"
  noise: "b5734ab7"
- repository: madetech/handbook
  commit: "feab1851a7"
  path: guides/policy/anti_slavery_and_human_trafficking_policy.md
  key: "6ceb0b59 74411129 5d87da0e 9f9d359d 26c60995 a1676092 e53ec65b 1cb36354 a5f247cf 00cdafec
    01aab859 02f09b73"
  noise: "02c6a009 49e1ba40 fdcaadcc"
- repository: CivicActions/guidebook
  commit: "cf959508c8"
  path: company-policies/anti-harassment-policies.md
  key: "1938992a 49a0390d 0a3407e4 0742172a fa50cacd e206bc46 b5a2c9a6 8270cdd0 3bc5e1d2 77d47e39
    033e84c8 dff336cb 659d55b2 d0455a63 40038534 3a2682f2 8c95e173 443d0d90"
  noise: "ac129349 913bbb3c 5872052c"
- repository: CivicActions/guidebook
  commit: "cf959508c8"
  path: common-practices-tools/agile/sprint-planning-meetings.md
  key: "103925a1 b8a4d343 03c83dbb aaab1c9b 4ad1cc18 25917b9c dcc13b53 69fdeb13 343c4eb8 27e4e8c1
    460521df"
  noise: "063ae963 9c19eb25 e5fb0fb1"
- repository: teamniteo/handbook
  commit: "482cd42ace"
  path: 5_People/hiring.md
  key: "13f92784 53f7dab0 6b6b1054 72e16a53 ff7cf592 1f12a8a7 b3b369cd 3b306def de9c3a2d b8ce2d30
    77c8dabd 2f207185 0c72303b"
  noise: "0b952488 c5ecaeb7 96bcf208 765f7a3f 7f57ccc0 66121c34 4ec4c73c 182dbf06"
- repository: clef/handbook
  commit: "a9a576eb73"
  path: Onboarding Documents/Communication and Transparency.md
  key: "d730bd3d 4b521fc9 eea0a2d1 00bf9930 63108b59 024d83b5 4a5918c6 31017fb6 a88cd904 44ab334c
    09d0b5d5 98e8d7f1 c58a8af6"
  noise: "8a7b685b 69b7b878 ca9bf3d1 4c02e60a 7051895b e39d4c83"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/about-us/tts-consulting/operations/tock.md
  key: "4076134e ce968772 5f3f1057 30d8769d 9c605e65 fe415410 56d4dbdd b7a09807 d6bc344f 2a6540c6
    a25c2756 5d639bef b36df8dd b08c9682 b80a260a 52086f57 708d3c30 6b372770 4dc653b7 0c3ab2f9
    375e8cd5"
  noise: "568cf2b4 95ed6fe9 be8b24c5 450c54af"
- repository: 18F/handbook
  commit: "1e4955634d"
  path: pages/tools/git-signing.md
  key: "461c7bd5 23cd78f4 6ef647ec c2a5d2bf 4086dea5 86992a60 ee529785 0883adfb 39a09a76 b5f11a73
    f37c0c3c 9b068233 b84590ad 09bbbd62 aa3798a1 c819fd18 d312ffae cb886226 4667b455 550fb78f"
  noise: "028592b4 40d490b4 6cda7b79"
- repository: hendricius/pizza-dough
  commit: "f24aaf6e8f"
  path: README.md
  key: "ec6c9823 c40f7d6f d9b61157 5c250d47 a3085292 3e046ea3 354292ac 598edddf d779206e a0c640d5
    5030512e dd7d4af7 69deeccd 654a623a f9c22546 ffad7075 4625fad7 31df8287 4550114b a6a64af8
    05793bc5 c0c7cede fe675b69 ad4df5b6 6ae533f3 119d379b e22651fb 4c7e4997 d47057b3"
  noise: "f5168538 a6d78990 0c0d2bde 04eb86d5 46a5386b cea23f60 2a54a93f f943b3c2 e69c01b1 d134c9d8
    f5e2a93d 2be51051 3c284ddb 11801d6f cc1d8940 ff51329f 6a8cd342 0e7b8349 edfd5593 fe622662
    081408d0 7dd5f118 b37dd1c0"
