#include "QuireNotifications.h"
