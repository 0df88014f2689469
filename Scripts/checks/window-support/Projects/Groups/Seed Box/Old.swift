#error("This file is on disk, but not in the project.")
