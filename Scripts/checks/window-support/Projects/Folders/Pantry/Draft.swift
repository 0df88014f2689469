#error("An exception takes this file out of the target.")
