# An oTree export of an eight-row price list (olafghanizadeh/progtech-project): one row a person, one column a question.
columns:
  sid: participant.code
  choice: player.choice_{question}
  prob1: high
  prob2: rest
  prize1L: 200
  prize2L: 160
  prize1R: 385
  prize2R: 10
questions:
  1: { high: 1/8 }
  2: { high: 2/8 }
  3: { high: 3/8 }
  4: { high: 4/8 }
  5: { high: 5/8 }
  6: { high: 6/8 }
  7: { high: 7/8 }
  8: { high: 1 }
left: 0
right: 1
