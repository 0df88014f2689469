// The Swift runtime's entry points behind `unowned`. The language offers no way to ask whether an
// unowned object is still alive; the runtime does.

void *swift_unownedRetain(void *object);
void swift_unownedRelease(void *object);
void *swift_tryRetain(void *object);
unsigned long swift_retainCount(void *object);
_Bool swift_isDeallocating(void *object);

static inline void quire_unowned_retain(void *object) { swift_unownedRetain(object); }
static inline void quire_unowned_release(void *object) { swift_unownedRelease(object); }
static inline _Bool quire_is_released(void *object) { return swift_isDeallocating(object); }

static inline unsigned long quire_retain_count(void *object) { return swift_retainCount(object); }

/// Retains the object and returns it, or returns null if its last strong reference has gone.
static inline void *quire_try_retain(void *object) { return swift_tryRetain(object); }
