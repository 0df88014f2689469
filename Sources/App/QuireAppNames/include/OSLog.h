#include "QuireLogging.h"
