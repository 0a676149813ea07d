"""What the experiment's page says when its workers are busy elsewhere, or its cluster dies."""

import csv
import io

from playwright.sync_api import expect

from tests.browser.actions import button, named, press
from tests.browser.test_files_page import saved
from tests.clusters import loopback_cluster
from tests.live.client import Client
from tests.servers import Server


def start_long_experiment(page, server):
    page.goto(server.url + "/experiment")
    expect(named(page, "Algorithm C")).to_be_visible()
    page.locator("[name=runs]").fill("10000")
    page.locator("[name=time_limit]").fill("0.02")
    press(page, "Run")
    expect(page.locator("#trial-rows tbody tr")).not_to_have_count(0)


def wait_for_more_runs(page):
    done = int(page.locator("#progress").get_attribute("value"))
    more = "done => document.getElementById('progress').value > done + 30"
    page.wait_for_function(more, arg=done)


def test_an_experiment_outlives_a_clusters_worker_and_keeps_its_runs_without_the_scheduler(page, tmp_path):
    with (
        loopback_cluster(tmp_path) as (address, scheduler, workers),
        Server("--scheduler", address) as server,
    ):
        start_long_experiment(page, server)
        wait_for_more_runs(page)  # until both workers have loaded their kernels, and hold runs
        workers[0].kill()
        expect(page.locator("#progress-text")).to_contain_text("a worker stopped")
        wait_for_more_runs(page)
        done = int(page.locator("#progress").get_attribute("value"))
        scheduler.kill()
        expect(button(page, "Cancel")).to_be_disabled()
        rows = list(csv.DictReader(io.StringIO(saved(page, "CSV").read_text("utf-8-sig"))))
        assert done <= sum(row["status"] != "failed" for row in rows) < len(rows) == 30_000


def test_an_experiment_goes_on_beside_endless_runs_and_says_that_it_waits(page, server):
    with Client(server) as other:
        other.send("open", experiment={"contenders": [{"solver": "hopfield-abd"}]})
        other.send("start", runs=100, budget={"time_limit": 600})
        seconds = set()
        while len(seconds) < 3:  # its clock runs, though no run ends
            if findings := other.next("findings"):
                assert findings["done"] == 0
                seconds.add(findings["seconds"])
        start_long_experiment(page, server)
        expect(page.locator("#progress-text")).to_contain_text("waiting its turn")
        wait_for_more_runs(page)
        other.send("cancel")
        expect(page.locator("#progress-text")).not_to_contain_text("waiting its turn")
        press(page, "Cancel")
