# How many choices does a subject need, and what does the hierarchical fit add?
batteries: [battery.csv]
choices: [20, 60]
estimators: [ml, bayes, hierarchical]
replications: 2000
subjects: 20
studies: 3
