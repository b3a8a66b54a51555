"""A short chapter of prose, in which definitions stand among stories and small talk."""

DEFINITIONS = {
    "brood chamber": "The brood chamber is the part of a hive in which the queen lays her eggs.",
    "propolis": "Propolis is a sticky resin that bees collect from buds to seal cracks.",
    "swarming": "Swarming is the process by which a colony divides itself into two colonies.",
    "supersedure": "The quiet replacement of a failing queen by a daughter is called supersedure.",
}
SMALL_TALK = (
    "Have you ever wondered what goes on in those white boxes at the edge of a field?",
    "I kept my first colony behind a shed, and I was stung on the very first morning.",
    "We will look at all of this more closely in the next chapter of the book.",
)
SECTIONS = (
    (
        "The hive",
        f"{SMALL_TALK[0]} Many people walk past them for years and never give them much thought "
        "at all, even on a warm day. There may be a good deal more to see than you might expect "
        f"from the outside. {DEFINITIONS['brood chamber']} Some keepers like to paint the boxes "
        "in bright colours, and some of them would rather leave the wood as it comes.",
    ),
    (
        "Building",
        f"{DEFINITIONS['propolis']} Old keepers often grumble about the stains that propolis may "
        f"leave on their gloves and their sleeves. {SMALL_TALK[1]} A few hours with soap and "
        "warm water might get some of the marks out, though perhaps not all of them. You may "
        "well come to like the smell after a season or two of working outdoors.",
    ),
    (
        "Spring",
        "The first warm weeks of the year can be a busy time for anyone who has a garden to look "
        f"after as well. {DEFINITIONS['swarming']} For example, a crowded colony in May sends "
        "half of its workers away to a hollow tree. Neighbours are sometimes alarmed by the "
        "noise, and they may come knocking at your door to ask what is going on out there.",
    ),
    (
        "Old queens",
        f"{DEFINITIONS['supersedure']} Keepers often do not notice for weeks that anything has "
        "happened, and some never notice at all. It can be a pleasant surprise to find things "
        "going so well after a long and rather wet summer away from home. Opinions in the local "
        f"clubs may differ quite a lot on what you ought to do about it. {SMALL_TALK[2]}",
    ),
)


def markdown(*more):
    """The chapter with `more` sections, each a title and a text, after its own."""
    sections = (f"## {title}\n\n{text}\n" for title, text in (*SECTIONS, *more))
    return "\n".join(["# Bees\n", *sections])
