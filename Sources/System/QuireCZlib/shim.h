#include <zlib.h>

// These start on DEFLATE data that has no header. Swift cannot call zlib's macros.
static inline int quire_inflate_init(z_stream *stream) { return inflateInit2(stream, -MAX_WBITS); }

static inline int quire_deflate_init(z_stream *stream) {
  return deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
}
