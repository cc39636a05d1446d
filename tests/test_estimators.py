import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import auctor
from auctor import estimators
from auctor.estimators import AuthorClassifier, DeltaClassifier, StyleViews, TextFeatures


@pytest.fixture(scope="module")
def data(known):
    return [text.text for text in known], [text.author for text in known]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("classifier", estimators.MatrixClassifier.__subclasses__())
def test_classifiers_pass_scikit_learns_checks(classifier):
    results = check_estimator(classifier(), on_fail=None)
    assert {
        one["check_name"]: one["exception"] for one in results if one["status"] == "failed"
    } == {}


def test_grid_search_over_a_pipeline(data):
    grid = {"textfeatures__mfw": [1, 100], "deltaclassifier__distance": ["burrows", "cosine-delta"]}
    search = GridSearchCV(make_pipeline(TextFeatures(), DeltaClassifier()), grid, cv=3).fit(*data)
    assert (search.best_params_["textfeatures__mfw"], search.best_score_) == (100, 1)


@pytest.mark.parametrize("transformer", [TextFeatures("chars:3+words"), StyleViews()])
def test_transformers_name_their_columns_and_survive_pickling(data, transformer):
    fitted = transformer.fit_transform(data[0])
    again = pickle.loads(pickle.dumps(transformer)).transform(data[0])
    assert fitted.shape[1] == len(transformer.get_feature_names_out())
    assert abs(fitted - again).max() == 0


def test_the_calibrated_classifier_agrees_with_attribute(known, data, demo):
    asked = auctor.load(demo / "questioned")
    model = pickle.loads(pickle.dumps(AuthorClassifier().fit(list(known), data[1])))
    expected = auctor.attribute(known, asked, explain=False, closed_set=True).to_frame(
        "probabilities"
    )
    assert model.predict_proba(asked) == pytest.approx(np.array(expected), abs=1e-5)
    assert model.predict(asked)[0] == "Ornate"
