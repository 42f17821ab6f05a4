"""Chapter 4: support vector machines."""

from mlcourse.exercises.chapters.svm import margins, objective, on_paper, subgradients, training

CHAPTER = 4
EXERCISES = [
    on_paper.SLACK_BY_HAND,
    margins.NARROWEST_MARGIN,
    margins.TRESPASSERS,
    on_paper.STREET_BY_HAND,
    objective.SVM_OBJECTIVE,
    on_paper.CLAIMS_ABOUT_C,
    subgradients.HINGE_SUBGRADIENT,
    subgradients.MEAN_HINGE_SLOPES,
    on_paper.DIAGNOSE_RATTLE,
    training.SVM_SCORES,
]
