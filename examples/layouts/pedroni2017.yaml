# Pedroni et al. (2017), Nature Human Behaviour. The pairs are in a second file. The sides' codes are inferred.
join:
  file: pedroni2017-pairs.csv
  on: [dp, decision]
columns:
  sid: partid
  choice: choice
  prob1L: A_p1
  prize1L: A_out1
  prob2L: A_p2
  prize2L: A_out2
  prob1R: B_p1
  prize1R: B_out1
  prob2R: B_p2
  prize2R: B_out2
left: 1
right: 0
