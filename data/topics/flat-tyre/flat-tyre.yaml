title: Fixing a flat bike tyre
aliases: [flat tire, puncture, bike tyre, bike tire, bicycle tyre]
summary: Take the tube out, find and remove what punctured it, and fit a sound tube without pinching it.
gap questions: no
blocks:
  - title: Before you start
    summary: You need levers, a tube and a pump, and a safe place to work.
    facts:
      - text: Most bicycle tyres hold their air in a separate inner tube, and that is what you replace.
        essential: yes
        rewording: The leak is in the rubber tube inside the tyre, so the tyre itself can usually stay.
        detail: A tubeless tyre has liquid sealant instead, and this lesson does not cover it.
        asked as: ["What is an inner tube?", "What about tubeless tyres?"]
      - text: You need two tyre levers, a spare tube and a pump.
        essential: yes
        rewording: Bring a pair of levers, a new tube and something to inflate it with.
        detail: A wheel that is held on by nuts also needs a spanner, most often 15 mm.
        asked as: ["What tools do I need?", "What should I carry?"]
      - text: The spare tube must match the size printed on the side of the tyre, and the old tube's valve.
        rewording: Buy a tube of the same size and with the same kind of valve as the old one.
        example: A tyre marked 28-622 takes a tube whose box lists 622 and a range of widths that includes 28.
        detail: A Presta valve is thin and has a small nut at its tip, while a Schrader valve is like a car's.
        asked as: ["Which tube should I buy?", "What kinds of valve are there?"]
        question:
          text: Where do you find the size of tube that you need?
          answer: on the side of the tyre
          wrong: [on the saddle, on the pump]

  - title: Taking the wheel off
    order: strict
    summary: Move away from traffic, open the brake and loosen the axle.
    facts:
      - text: First move yourself and the bike well away from traffic.
        rewording: Find a safe spot off the road before you do anything else.
        detail: Push the bike there, since riding on a flat tyre can damage the rim.
        asked as: ["Can I keep riding on a flat?"]
      - text: For a rear wheel with a derailleur, shift the chain onto the smallest cog.
        rewording: If the flat is at the back, change to the hardest rear gear.
        detail: That slackens the chain and tells you which cog to put it back on.
      - text: If the bike has rim brakes, open them so that the tyre can pass.
        rewording: Brakes that grip the rim must be released before the wheel comes out.
        example: On V-brakes, squeeze the two arms together and unhook the cable's metal guide.
        detail: With disc brakes, do not pull the brake lever while the wheel is out, or the pads may close up.
        asked as: ["What about disc brakes?"]
        question:
          text: With disc brakes, may you pull the brake lever while the wheel is out?
          answer: no
          reason: The pads can close up, so that the disc no longer fits between them.
      - text: Loosen the axle and lift the wheel out.
        rewording: Undo whatever holds the wheel in the frame, and take the wheel out.
        example: With a quick release, flip the lever open and unscrew the nut opposite by a few turns.

  - title: Finding the cause
    order: strict
    summary: Lever off one side of the tyre, pull out the tube and find what made the hole.
    facts:
      - text: Let the remaining air out through the valve.
        rewording: Empty the tube completely.
        detail: On a Presta valve, unscrew the small nut at the tip and then press it.
      - text: Hook a lever under the tyre's edge, and use the second lever to work one side of the tyre off the rim.
        complexity: 2
        rewording: Prise one edge of the tyre over the rim, all the way round, and leave the other edge on.
        detail: Start opposite the valve, and never use a screwdriver, which can cut the tube and scratch the rim.
        example: You might open a paint tin the same way, by levering up one spot and working round.
        misconception: The whole tyre has to come off the rim.
        asked as: ["Can I use a screwdriver?", "How do I get the tyre off?"]
      - text: Pull the tube out, pump it up a little, and listen for the leak.
        rewording: Put some air in the old tube to hear where it escapes.
        detail: Two small slits side by side mean that the tube was pinched against the rim, usually from too little pressure.
        asked as: ["How do I find the hole?"]
      - text: Check the inside of the tyre carefully, and remove whatever made the hole.
        rewording: Look for the thorn, wire or glass in the tyre, and take it out.
        example: A thorn that stays in the tyre will puncture the new tube within minutes.
        detail: Look first and then wipe round with a cloth, since glass can cut your fingers.
        asked as: ["Why did my new tube go flat again?"]
        question:
          text: Why do you check the inside of the tyre?
          answer: something sharp may still be in it
          wrong: [to read its size, to dry it]

  - title: Fitting the new tube
    order: strict
    summary: Tuck in a slightly inflated tube, close the tyre by hand and pump it up.
    facts:
      - text: Give the new tube just enough air to make it round.
        rewording: Inflate the new tube slightly before it goes in.
        detail: A tube that holds its shape is less likely to twist or get pinched.
      - text: Put the valve through its hole in the rim, and tuck the tube into the tyre all the way round.
        rewording: Start at the valve, and feed the rest of the tube in from there.
        detail: The valve should stand straight, or the rim may cut into its base.
      - text: Push the tyre's edge back over the rim with your thumbs.
        rewording: Close the tyre by hand, since a lever can pinch the new tube.
        detail: If the last stretch is tight, squeeze the rest of the tyre into the middle of the rim to gain slack.
        asked as: ["What if the tyre is too tight to get back on?"]
        question:
          text: What is best for pushing the tyre back over the rim?
          answer: your thumbs
          wrong: [a screwdriver, a tyre lever]
          also right: [hands, fingers]
      - text: Check that no tube is trapped under the tyre's edge.
        rewording: Go round the wheel and make sure that you cannot see the tube anywhere.
        detail: A trapped tube bursts when it is pumped up.
      - text: Pump the tyre up to a pressure within the range printed on its side.
        rewording: Inflate it until you reach the pressure that the tyre asks for.
        example: If the tyre says 4 to 6 bar, then 5 bar is a good start.
        asked as: ["How much pressure does it need?", "How hard should I pump it?"]

  - title: Back on the road
    order: strict
    summary: Fasten the wheel, close the brake and test both before you ride.
    facts:
      - text: Seat the wheel fully in the frame and tighten the axle.
        rewording: Put the wheel back as far as it goes, and fasten it firmly.
        detail: A quick release is tight enough when closing it leaves a mark on your palm.
        asked as: ["How tight should the quick release be?"]
      - text: Close the brake again if you opened it.
        rewording: Reconnect any brake that you released.
        detail: An open rim brake will not stop the bike.
      - text: Spin the wheel and test both brakes before you ride off.
        rewording: Make sure that the wheel runs freely and that the bike stops.
        example: Push the bike forward and pull each brake lever in turn, and that wheel should lock.
        question:
          text: What must you test before riding off?
          answer: the brakes
          wrong: [the bell, the saddle]
background:
  - text: A small hole can be patched, so keep the old tube and mend it at home as your next spare.
    asked as: ["Can I patch the tube?", "What do I do with the old tube?"]
