#include <sqlite3.h>

// Swift cannot call a variadic function.
static inline int quire_db_config(sqlite3 *database, int option, int value) {
  return sqlite3_db_config(database, option, value, (int *)0);
}
