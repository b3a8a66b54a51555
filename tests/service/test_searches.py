from dataclasses import replace

import pytest

from howcome.service.assistant import Assistant
from howcome.service.jobs import searches as module
from howcome.service.jobs.shares import job_seconds
from howcome.service.state.inquiry import Query


@pytest.mark.parametrize(("kept_for", "is_complete"), [(600, False), (0, True)])
def test_a_search_that_was_cut_short_is_reused_only_for_a_while(
    settings, monkeypatch, kept_for, is_complete
):
    assistant = Assistant.open(settings, embed=None, jobs=False)
    agent, query = assistant.catalogue.agents["fuel-taxi"], Query("fuel-taxi", ("north",))
    explain = module.explain

    def cut_short(*arguments, **options):
        answer = explain(*arguments, **options)
        return replace(answer, search=replace(answer.search, complete=False))

    with monkeypatch.context() as patch:
        patch.setattr(module, "explain", cut_short)
        assistant.searches.quickly(agent, query)
    monkeypatch.setattr(module, "CUT_SHORT_SECONDS", kept_for)

    assert assistant.searches.quickly(agent, query).search.complete is is_complete


@pytest.mark.parametrize(
    ("patience", "others", "has_jobs", "budgets"),
    [
        (2, 0, True, [2]),
        (2, 1, False, [1]),
        (2, 15, False, [0.5]),
        (2, 1, True, []),
        (None, 0, False, [20]),
        (None, 3, False, [5]),
    ],
)
def test_a_turn_searches_for_its_share_of_the_time(
    settings, monkeypatch, patience, others, has_jobs, budgets
):
    assistant, given, explain = Assistant.open(settings, embed=None), [], module.explain

    def noting(*arguments, budget, **options):
        given.append(budget)
        return explain(*arguments, **options)

    monkeypatch.setattr(module, "explain", noting)
    searches = module.Searches(assistant.person_store, patience)
    searches.shared_with(others, has_jobs=has_jobs).quickly(
        assistant.catalogue.agents["fuel-taxi"], Query("fuel-taxi", ("north",))
    )

    assert given == budgets


def test_an_interrupted_job_gets_less_time_at_each_try():
    assert [job_seconds(0, tries) for tries in range(5)] == [60, 30, 15, 7.5, 5]
    assert [job_seconds(others, 1) for others in (1, 20)] == [15, 5]
