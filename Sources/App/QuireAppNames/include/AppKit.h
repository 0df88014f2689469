#include "QuireApp.h"
