#include <zlib.h>

// Starts on DEFLATE data that has no header. Swift cannot call the macro inflateInit2.
static inline int quire_inflate_init(z_stream *stream) { return inflateInit2(stream, -MAX_WBITS); }
