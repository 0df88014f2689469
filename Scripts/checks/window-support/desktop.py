"""Drives a GTK program as a person does, and reads it as a screen reader does."""

import os
import signal
import subprocess
import tempfile
import time

import pyatspi
from gi.repository import GLib

PATIENCE = float(os.environ.get("PATIENCE", 60))  # Seconds.


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def until(read, expected=lambda value: value, what=None):
    """Polls until `read()` equals `expected`, or satisfies it if that is a function."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            value = read()
            if expected(value) if callable(expected) else value == expected:
                return value
        except (GLib.Error, LookupError, StopIteration, ValueError, subprocess.CalledProcessError) as error:
            value = error  # The tree changed while it was being read.
        if time.monotonic() > deadline:
            raise AssertionError(f"expected {what or expected!r}, found {value!r}")
        time.sleep(0.1)


def pointer():
    place = dict(line.split("=") for line in xdotool("getmouselocation", "--shell").split())
    return int(place["X"]), int(place["Y"])


def drag_to(end, before_dropping=lambda: None):
    """GTK starts a drag only after several separate movements."""
    start = pointer()
    xdotool("mousedown", 1, "sleep", 0.3)
    for step in range(1, 11):
        xdotool("mousemove", *(a + (b - a) * step // 10 for a, b in zip(start, end)), "sleep", 0.15)
    before_dropping()
    xdotool("sleep", 0.5, "mouseup", 1)


def role_of(node):
    """Newer versions of AT-SPI call a push button a button."""
    name = node.getRoleName()
    return "push button" if name == "button" else name


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


class Program:
    """One run of a program. It must exit cleanly and write nothing to standard error."""

    def __init__(self, command, home):
        self.errors = tempfile.TemporaryFile("w+")
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind.lower()}" for kind in ["DATA", "CONFIG"]}
        environment = {"HOME": home, "CFFIXED_USER_HOME": home, **folders}
        self.process = subprocess.Popen(command, env=os.environ | environment, stderr=self.errors)
        self.expected_errors = ""

    def __enter__(self):
        self.focused_window()
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.stop()
        finally:
            self.process.kill()
            self.process.wait()
            self.errors.seek(0)
            errors = self.errors.read()
            self.errors.close()
            print(errors, end="")
        lines = [line for line in errors.splitlines() if line]
        unexpected = [line for line in lines if not line.startswith(self.expected_errors or "\0")]
        assert failure or not unexpected, "the program wrote to standard error"

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.wait()

    def wait(self):
        assert self.process.wait(PATIENCE) == 0, f"exit status {self.process.returncode}"

    def front(self):
        """The newest window."""
        while GLib.MainContext.default().iteration(False):
            pass
        for application in pyatspi.Registry.getDesktop(0):
            if application and application.get_process_id() == self.process.pid:
                application.clearCache()
                return list(application)[-1]
        raise LookupError("no window")

    def focused_window(self):
        """The newest window's X identifier, once the window manager has given it the keyboard."""

        def read():
            window = xdotool("getactivewindow").strip()
            geometry = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
            width = self.front().queryComponent().getExtents(pyatspi.WINDOW_COORDS).width
            return abs(int(geometry["WIDTH"]) - width) < 30 and window

        return until(read, what="the newest window to be active")

    def nodes(self, role=None):
        return (node for node in walk(self.front()) if role in (None, role_of(node)))

    def labels(self):
        return [node.name for node in self.nodes("label")]

    def find(self, name, role=None):
        first = lambda: next((node for node in self.nodes(role) if node.name == name), None)
        return until(first, lambda node: node is not None, what=f"something named {name!r}")

    def text(self, name):
        text = self.find(name, "text").queryText()
        return text.getText(0, text.characterCount)

    def box(self, node):
        """The node's place on the screen, once it has stopped moving."""
        read = lambda: tuple(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS))
        x, y, width, height = until(
            lambda: (read(), time.sleep(0.1), read()), lambda seen: seen[0] == seen[2] and seen[0][2] > 0
        )[0]
        return x, y, width, height

    def point_at(self, node, down=0.5):
        x, y, width, height = self.box(node)
        # Newer versions of GTK count from inside the window's border.
        left, top, *_ = self.front().queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        x, y = x - left + width // 2, y - top + int(height * down)
        xdotool("mousemove", "--window", self.focused_window(), x, y)

    def click(self, name, role=None, button=1):
        self.point_at(self.find(name, role))
        xdotool("click", button)

    def drag(self, node, above):
        self.point_at(above, down=0.2)
        end = pointer()
        self.point_at(node)
        drag_to(end)

    def resize(self, width, height):
        xdotool("windowsize", "--sync", self.focused_window(), width, height)

    def choose(self, item):
        """Presses an item of the open menu, whose place the tree does not give."""
        self.find(item, "menu item").queryAction().doAction(0)

    def press(self, *keys):
        self.focused_window()
        xdotool("key", "--delay", 60, *keys)

    def type(self, text):
        xdotool("type", "--delay", 40, text)

    def wakeups(self, seconds):
        """How often the main thread wakes in this time."""

        def count():
            with open(f"/proc/{self.process.pid}/status") as status:
                return sum(int(line.split()[1]) for line in status if "ctxt_switches" in line)

        before = count()
        time.sleep(seconds)
        return count() - before
