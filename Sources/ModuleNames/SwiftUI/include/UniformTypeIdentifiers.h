#include "QuireSwiftUI.h"
