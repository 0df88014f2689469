// Swift has no way to run code as a program is loaded.
extern void quire_resume_notifications(void);

__attribute__((constructor)) static void resume_notifications(void) { quire_resume_notifications(); }
