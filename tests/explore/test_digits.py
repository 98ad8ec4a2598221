"""Numbers far from zero, and rare events, keep the digits that tell them apart."""

import lecturekit as lk

GAUGE, CLOSE = lk.NormalMean(sigma=1), [299_851.1, 299_851.3]


def test_a_sliders_labels_are_its_values():
    explorer = lk.explore.conjugate_update(GAUGE, [299_852, 299_853], y0=299_851)
    for control in explorer.controls:
        assert [float(words.replace(",", "")) for words, _ in control.positions] == control.values


def test_close_values_are_named_apart():
    text = lk.explore.consistency(CLOSE, model=GAUGE).at().text
    assert "agree on 299851.3" in text
    assert "against 299851.1" in text
    priors = lk.PriorSet(GAUGE, n0=(1, 5), y0=CLOSE)
    assert "299851.45, lies above" in lk.explore.conflict(priors, [299_851.45]).at().text


def test_legends_name_close_values_apart():
    paths = lk.plot.posterior_paths([[0.5, 0.5], [0.4, 0.6]], CLOSE)
    walks = lk.plot.evidence_walks(GAUGE, 299_851, CLOSE, [[299_851]])
    for ax in paths, walks:
        labels = [text.get_text().partition("=")[2] for text in ax.get_legend().get_texts()]
        assert labels == ["299851.1$", "299851.3$"]


def test_a_pooled_mean_keeps_its_digits():
    frame = lk.explore.pooling([299_852, 299_840], [5, 5]).at()
    assert frame.numbers["Mean of the highest"] == "299846"


def test_a_rare_event_is_not_rounded_to_zero():
    assert lk.explore.idm_merging(count=3, n=99_998).at().numbers["IDM"] == "[0.000030, 0.000050]"
    assert "[0.00010, 0.00020]" in lk.explore.choice_sets(centre=1e-4, epsilon=1e-4).at().text
