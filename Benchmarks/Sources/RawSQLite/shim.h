#include <malloc.h>
#include <sqlite3.h>

static inline size_t heap_bytes_in_use(void) {
  struct mallinfo2 info = mallinfo2();
  return info.uordblks + info.hblkhd - sqlite3_memory_used();
}
