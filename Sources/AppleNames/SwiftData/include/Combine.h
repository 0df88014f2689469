#include "QuireCombine.h"
