# Glöckner and Pachur (2012), Cognition 123(1). Gains, losses and mixed lotteries. The sides' codes are inferred.
columns:
  sid: subject
  choice: decision
  prob1L: p1
  prize1L: o1
  prob2L: p2
  prize2L: o2
  prob1R: p3
  prize1R: o3
  prob2R: p4
  prize2R: o4
left: 1
right: 2
