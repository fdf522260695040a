# Hey (2001), Experimental Economics 4(1). Four fixed prizes; y is 1 where the q lottery was chosen.
columns:
  sid: id
  choice: y
  prize1: 0
  prize2: 50
  prize3: 100
  prize4: 150
  prob1L: q1
  prob2L: q2
  prob3L: q3
  prob4L: q4
  prob1R: p1
  prob2R: p2
  prob3R: p3
  prob4R: p4
left: 1
right: 0
