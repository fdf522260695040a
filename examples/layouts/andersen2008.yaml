# Andersen, Harrison, Lau and Rutström (2008), Econometrica 76(3). A Stata file that holds discounting rows too.
where: { ra: 1 }
columns:
  sid: id
  choice: choices
  prob1: RowProbA
  prob2: rest
  prize1L: Vprizea1
  prize2L: Vprizea2
  prize1R: Vprizeb1
  prize2R: Vprizeb2
left: 0
right: 1
indifferent: -1
