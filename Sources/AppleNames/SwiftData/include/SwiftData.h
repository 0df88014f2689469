#include "QuireSwiftData.h"
