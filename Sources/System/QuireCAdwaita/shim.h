// The oldest versions that are supported. Naming them keeps later deprecations quiet.
#define GDK_VERSION_MIN_REQUIRED GDK_VERSION_4_8
#define ADW_VERSION_MIN_REQUIRED ADW_VERSION_1_2

#include <adwaita.h>
#include <glib-unix.h>

// libdispatch exports these so that another event loop can run the main queue.
extern int _dispatch_get_main_queue_handle_4CF(void);
extern void _dispatch_main_queue_callback_4CF(void *);

// Swift imports neither variadic functions nor macros that cast.

static inline GtkWidget *quire_widget_new(GType type, GtkAccessibleRole role) {
  return g_object_new(type, "accessible-role", role, NULL);
}

static inline void quire_accessible_set_text(GtkAccessible *accessible,
                                             GtkAccessibleProperty property, const char *text) {
  gtk_accessible_update_property(accessible, property, text, -1);
}

static inline void quire_accessible_set_state(GtkAccessible *accessible, GtkAccessibleState state,
                                              gboolean value) {
  gtk_accessible_update_state(accessible, state, value, -1);
}

static inline void quire_search_entry_set_placeholder(GtkSearchEntry *entry, const char *text) {
  g_object_set(entry, "placeholder-text", text, NULL);
}
