// On Apple platforms the Linux-only products consist of this file, so one manifest serves both.
