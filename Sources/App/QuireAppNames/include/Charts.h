#include "QuireCharts.h"
