"""Usage: scenarios.py BUILD_FOLDER [unittest arguments]. Scripts/checks/window runs this."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
import unittest.mock

import pyatspi
from desktop import Program, drag_to, pointer, role_of, until, walk, xdotool

BUILD = sys.argv.pop(1)


def setUpModule():
    os.environ.update(
        GDK_BACKEND="x11", GSK_RENDERER="cairo", GSETTINGS_BACKEND="memory", GIO_USE_VFS="local",
        ADW_DISABLE_PORTAL="1", LC_ALL="C.UTF-8",
    )
    manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    unittest.addModuleCleanup(lambda: (manager.terminate(), manager.wait()))
    until(lambda: xdotool("get_num_desktops"), what="a window manager")


class Scenario(unittest.TestCase):
    def setUp(self):
        self.home = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, self.home)

    def start(self, name, *arguments):
        return Program([f"{BUILD}/{name}", *arguments], self.home)


def rows(app):
    return list(next(app.nodes("list")))


def title(row):
    return next(node.name for node in walk(row) if role_of(node) == "label")


def expect_rows(app, *titles):
    until(lambda: [title(row) for row in rows(app)], list(titles))


def selected(app):
    return [title(row) for row in rows(app) if row.getState().contains(pyatspi.STATE_SELECTED)]


def add_review(app, name):
    count = len(rows(app))
    app.click("Add Review", "push button")
    until(lambda: len(rows(app)), count + 1)
    app.type(name)
    until(lambda: selected(app), [name])


class Bookworm(Scenario):
    def test_edits_survive_a_restart(self):
        odd = "<b>R&D_1</b> *x*"
        with self.start("Bookworm") as app:
            app.find("No Reviews")
            for name in ["Emma", odd, "Dune"]:
                add_review(app, name)
            app.click("Author", "text")
            app.type("Herbert")
            app.click("5")
            app.click("Review text")
            app.type("**Vast** and dry.")

            app.click("Show Rendered", "push button")
            app.find("Vast and dry.", "label")
            app.click("Done", "push button")
            app.find("Add Review")

            app.drag(rows(app)[2], above=rows(app)[0])
            expect_rows(app, "Dune", "Emma", odd)
            until(lambda: selected(app), ["Dune"])

            app.click("Emma", "label")
            app.press("alt+Down")
            expect_rows(app, "Dune", odd, "Emma")
            app.press("Delete")
            expect_rows(app, "Dune", odd)
            until(lambda: selected(app), [odd])
            app.press("ctrl+z")
            expect_rows(app, "Dune", odd, "Emma")
            app.press("ctrl+shift+z")
            expect_rows(app, "Dune", odd)

            app.click("Dune", "label", button=3)
            app.choose("Delete")
            expect_rows(app, odd)
            app.press("ctrl+z")
            expect_rows(app, "Dune", odd)
            app.press("alt+F4")
            app.wait()

        with self.start("Bookworm") as app:
            expect_rows(app, "Dune", odd)
            app.click("Dune", "label")
            until(lambda: app.text("Author"), "Herbert")
            self.assertEqual(app.text("Review text"), "**Vast** and dry.")
            app.find("5 of 5 stars")
            controls = {"push button", "toggle button", "text", "entry", "list item"}
            nameless = [
                role_of(node)
                for node in app.nodes()
                if role_of(node) in controls and (not node.name or node.name.startswith("Gtk"))
            ]
            self.assertEqual(nameless, [])
            until(lambda: app.wakeups(seconds=2), 0)

    def test_the_sort_is_remembered_and_search_filters(self):
        with self.start("Bookworm") as app:
            for name in ["Ulysses", "Beloved"]:
                add_review(app, name)
            app.press("ctrl+comma")
            app.click("Sort Reviews By", "combo box")
            app.find("Date Added")
            app.press("Down", "Down", "Return")
            until(app.labels, lambda labels: "Title" in labels and "My Order" not in labels[:3])
            app.stop(signal.SIGINT)

        with self.start("Bookworm") as app:
            expect_rows(app, "Beloved", "Ulysses")
            app.press("ctrl+f")
            app.type("ULY")
            expect_rows(app, "Ulysses")
            app.click("Main Menu")
            app.choose("Settings")
            app.find("Sort Reviews By")

    def test_a_failed_autosave_is_shown(self):
        with self.start("Bookworm") as app:
            app.expected_errors = "Quire: "
            add_review(app, "Emma")
            shutil.rmtree(f"{self.home}/data")
            app.type("!")
            app.click("OK", "label")
            app.click("Close", "push button")  # Quitting tries again, and stays open to say so.
            app.click("OK", "label")
            app.find("Add Review")


def lanes(app):
    """The first word of each card."""
    return [" ".join(title(row).split()[0] for row in lane) for lane in app.nodes("list")]


class Board(Scenario):
    def test_a_dragged_card_is_there_after_a_restart(self):
        moved = ["Prune Net", "Turn Order Dig Paint", "Mend Sharpen Sow"]
        with self.start("Board") as app:
            app.click("A Few Cards", "push button")
            app.drag(app.find("Order the seeds", "label"), above=app.find("Dig the pond", "label"))
            until(lambda: lanes(app), moved)
            app.find("4 cards, 14 points")

        with self.start("Board") as first, self.start("Board") as second:
            until(lambda: lanes(second), moved)
            second.click("Mend the gate", "label")
            second.press("Return")
            second.find("Title", "text")
            second.type("Oil the gate")
            second.press("Return")
            until(lambda: lanes(first)[2], "Oil Sharpen Sow")


class Specimens(Scenario):
    def test_controls(self):
        with self.start("Specimens", "controls") as app:
            app.find("The timer fires")
            app.find("Bold link code\n# two")
            self.assertEqual(app.box(app.find("Tile", "image"))[2:], (60, 40))

            app.click("Name", "text")
            app.type("ac")
            app.press("Left")
            app.type("bb")
            app.click("Enabled", "check box")
            app.click("Increase Count")
            app.click("More")
            app.choose("Add_ten")
            app.find("abbc|on|11")

            app.click("Reset", "push button")
            app.find("Reset <all>?")
            app.click("Reset Count", "label")
            app.find("abbc|on|0")

            app.click("Cat", "label", button=3)
            app.choose("Delete")
            until(app.labels, lambda labels: "Cat" not in labels)
            app.press("Delete")
            until(lambda: [label for label in app.labels() if label in ["Dog", "Hen"]], ["Hen"])

            app.click("Next", "push button")
            app.find("Second page")
            app.click("Back", "push button")
            app.find("abbc|on|0")

    def test_a_click_goes_to_the_innermost_control(self):
        with self.start("Specimens", "nested") as app:
            for count, name in enumerate(["Inner button", "Inner tap", "Tap beside"], 1):
                app.click(name, "label")
                app.find(f"Count {count}")
            for page, name in enumerate(["Link", "Card"], 1):
                app.click(name, "label")
                app.find(f"Page {page}")
                app.click("Back", "push button")
                app.find("Count 3")

    def test_layouts(self):
        with self.start("Specimens", "layout", "specimen://first") as app:
            box = lambda name: app.box(app.find(name))
            self.assertEqual(box("This one is served first")[2], box("Yardstick")[2])
            self.assertLess(box("This text gives way to its neighbour")[2], 100)
            self.assertLess(box("Short")[2], 100)
            self.assertEqual([box(name)[2] for name in "AB"], [50, 90])
            self.assertEqual([box(name)[1] - box("C")[1] for name in "DE"], [30, 0])
            app.find("specimen://first")

    def test_a_file_is_chosen(self):
        open(f"{self.home}/notes.json", "w").close()
        with self.start("Specimens", "files") as app:
            app.click("Import", "push button")
            app.find("Cancel", "label")
            app.press("ctrl+l")
            app.type(f"{self.home}/notes.json")
            accept = next(node for node in app.nodes("push button") if node.name.startswith("Open"))
            until(lambda: accept.getState().contains(pyatspi.STATE_SENSITIVE))
            app.press("Return")
            app.find("notes.json", "label")
            until(lambda: app.wakeups(seconds=2), 0)

    def test_text_and_files_come_from_another_program(self):
        with open(f"{self.home}/a note.txt", "w") as note:
            note.write("sow in May")
        with self.start("Specimens", "taking") as taker:
            xdotool("windowmove", "--sync", taker.focused_window(), 470, 0)
            taker.point_at(taker.find("Bin"))
            end = (pointer()[0] + 150, pointer()[1])
            with self.start("Specimens", "giving", note.name) as giver:
                until(lambda: xdotool("getactivewindow", "getwindowpid").strip(), str(giver.process.pid))
                xdotool("windowmove", "--sync", giver.focused_window(), 0, 0)
                for name, taken in [("Words", "grüne Bohnen"), ("File", "grüne Bohnen|sow in May")]:
                    giver.point_at(giver.find(name))
                    drag_to(end)
                    taker.find(taken)

    def test_a_drag_scrolls_at_the_edge(self):
        with self.start("Specimens", "list") as app:
            app.point_at(app.find("Row 1", "label"))
            window = app.box(app.front())
            bottom = pointer()[1] + window[1] + window[3] - app.box(app.find("Row 1", "label"))[1] - 30
            drag_to((pointer()[0], bottom), before_dropping=lambda: xdotool("sleep", 2))
            numbers = lambda: [int(row.name.split()[1]) for row in rows(app) if row.name]
            # It now follows a row that was out of sight.
            until(lambda: numbers()[numbers().index(1) - 1], lambda before: before > 20)

    def test_nothing_typed_is_lost(self):
        with self.start("Specimens", "typing") as app:
            app.find("woken")
            app.find("\n- C:\\\na\nb\u0301")
            app.click("Long", "text")
            app.press("Home", "Delete", "Delete", "x")
            app.click("Due", "text")
            app.press("ctrl+a")
            app.type("2031-03-04")
            app.find("99999 characters, 2031")

            app.press("ctrl+shift+1", "ctrl+n")
            app.type("Blue jug")
            app.press("Return")
            app.find("woken digit Blue jug")

            app.click("File under")
            app.find("Recent", "menu item")
            app.press("Right", "Down", "Return")
            app.find("woken digit Blue jug first")

    def test_scroll_views_go_and_tell_where_they_are(self):
        with self.start("Specimens", "scrolling") as app:
            _, _, width, height = app.box(app.front())
            shows = lambda name: (lambda x, y, *_: 0 <= x < width and 0 <= y < height)(*app.box(app.find(name)))
            until(lambda: shows("Page 2") and shows("Line 39"))
            app.point_at(app.find("Page 2"))
            xdotool("click", 7)
            app.find("At 3, zoom 100")
            until(lambda: shows("Page 3"))
            app.click("Last", "push button")
            app.click("More", "push button")
            until(lambda: shows("Page 5") and shows("Line 59"))
            app.point_at(app.find("At 5, zoom 100"))
            xdotool("keydown", "ctrl", "click", 4, "keyup", "ctrl")
            app.find("At 5, zoom 110")

    def test_a_long_press_is_no_click(self):
        with self.start("Specimens", "pressing") as app:
            app.point_at(app.find("Quick"))
            xdotool("mousedown", 1)
            app.find("[held]")
            xdotool("mouseup", 1)
            app.point_at(app.find("Slow", "push button"))
            xdotool("mousedown", 1, "sleep", 1.2, "mouseup", 1)
            until(lambda: sorted(app.labels()[1].strip("[]").split()), ["click", "down", "held", "up"])

    def test_a_selection_goes_both_ways(self):
        with self.start("Specimens", "selecting") as app:
            app.click("Crop", "text")
            app.press("End", "shift+Left", "shift+Left")
            app.find("[rn] []")
            app.click("Find", "push button")
            notes = app.find("Notes", "text").queryText()
            until(lambda: notes.getNSelections() and tuple(notes.getSelection(0)), (5, 8))

    def test_pictures_are_drawn_and_converted(self):
        with self.start("Specimens", "pictures", f"{self.home}/card.png") as app:
            app.find("300 at 2, then 50")
            app.find("Each bar has its colour")
            app.find("Layers blend")
            with open(f"{self.home}/card.png", "rb") as picture:
                # One of a single colour is less than a quarter of this.
                self.assertGreater(len(picture.read()), 8000)
            app.click("Copy", "push button")
            app.click("Paste", "text")
            app.press("ctrl+v")
            until(lambda: app.text("Paste"), "süß")

    def test_a_split_view_folds(self):
        with self.start("Specimens", "folding") as app:
            self.assertGreater(app.box(app.find("Steps", "text"))[3], 80)
            app.resize(380, 600)
            until(app.labels, lambda labels: "Chosen: nothing" not in labels)
            app.click("Bowl", "label")
            until(app.labels, lambda labels: "Chosen: Bowl" in labels and "Jug" not in labels)
            app.click("Back", "push button")
            app.find("Jug")
            app.resize(800, 600)
            app.find("Chosen: Bowl")

    def test_every_way_to_quit_saves_what_is_pending(self):
        ways = [
            lambda app: app.stop(signal.SIGTERM),
            lambda app: app.stop(signal.SIGINT),
            lambda app: (app.press("alt+F4"), app.wait()),
            lambda app: None,
        ]
        for runs, quit in enumerate(ways):
            with self.start("Specimens", "farewell") as app:
                app.find(f"Saved {2 * runs}")
                quit(app)

    def test_a_long_list_stays_virtual_and_keeps_its_place(self):
        with self.start("Specimens", "list") as app:
            app.click("Jump", "push button")
            until(lambda: selected(app), ["Row 70000"])
            place = app.box(next(row for row in rows(app) if row.name == "Row 70000"))
            app.click("Rotate", "push button")
            app.click("Report", "push button")
            report = until(lambda: app.front().name, lambda name: name.endswith("first 1"))
            self.assertLess(int(report.split()[1].rstrip(",")), 90)  # Two screenfuls.
            self.assertEqual(selected(app), ["Row 70000"])
            self.assertEqual(app.box(next(row for row in rows(app) if row.name == "Row 70000")), place)

            app.click("Row 70000", "label")
            app.press("End")
            until(lambda: selected(app), ["Row 0"])


class Ported(Scenario):
    @unittest.mock.patch.dict(os.environ, LANGUAGE="de")
    def test_a_project_of_groups_finds_its_resources(self):
        with self.start("Seed_Box") as app:
            app.find("Samen für dich")
            app.find("Bean")

    @unittest.mock.patch.dict(os.environ, LANGUAGE="pl")
    def test_a_project_of_folders_stores_under_its_bundle_identifier(self):
        with self.start("Pantry") as app:
            app.find("0 słoików")
            app.click("Dodaj", "push button")
            app.find("1 słoik")
        self.assertTrue(os.path.exists(f"{self.home}/data/org.example.Pantry/default.store"))


if __name__ == "__main__":
    unittest.main(verbosity=2, warnings="ignore")
