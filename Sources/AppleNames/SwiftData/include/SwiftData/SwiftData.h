#include "../QuireSwiftData.h"
