#include "QuireQuery.h"
#include "../../SwiftData/include/QuireSwiftData.h"
