#include "QuirePhotos.h"
