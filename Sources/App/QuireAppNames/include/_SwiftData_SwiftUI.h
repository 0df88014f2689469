#include "../../../AppleNames/SwiftUI/include/SwiftDataWithQuery.h"
