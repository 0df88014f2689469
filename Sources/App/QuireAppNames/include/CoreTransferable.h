#include "../../../AppleNames/SwiftUI/include/QuireSwiftUI.h"
