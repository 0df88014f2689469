#if GTK
  import QuireCAdwaita
  import QuireViews

  extension KeyEquivalent {
    /// The key that opens a context menu.
    static let menu: KeyEquivalent = "\u{F735}"

    fileprivate static let special: [(keyval: Int32, key: KeyEquivalent)] = [
      (GDK_KEY_Return, .return), (GDK_KEY_KP_Enter, .return), (GDK_KEY_Escape, .escape),
      (GDK_KEY_BackSpace, .delete), (GDK_KEY_Delete, .deleteForward),
      (GDK_KEY_KP_Delete, .deleteForward), (GDK_KEY_Tab, .tab), (GDK_KEY_Up, .upArrow),
      (GDK_KEY_Down, .downArrow), (GDK_KEY_Left, .leftArrow), (GDK_KEY_Right, .rightArrow),
      (GDK_KEY_Menu, .menu),
    ]
  }

  extension KeyboardShortcut {
    init?(keyval: guint, state: guint) {
      var modifiers: EventModifiers = []
      if state & GDK_SHIFT_MASK.rawValue != 0 { modifiers.insert(.shift) }
      if state & GDK_CONTROL_MASK.rawValue != 0 { modifiers.insert(.command) }
      if state & GDK_ALT_MASK.rawValue != 0 { modifiers.insert(.option) }

      if keyval == GDK_KEY_F10, modifiers == .shift {
        self.init(.menu, modifiers: [])
      } else if let special = KeyEquivalent.special.first(where: { $0.keyval == keyval }) {
        self.init(special.key, modifiers: modifiers)
      } else if let scalar = Unicode.Scalar(gdk_keyval_to_unicode(keyval)), scalar != "\0" {
        // Shift is part of typing a sign such as "?", not a modifier of it.
        if !scalar.properties.isAlphabetic { modifiers.remove(.shift) }
        self.init(KeyEquivalent(Character(scalar)), modifiers: modifiers)
      } else {
        return nil
      }
    }

    /// The shortcut as a menu shows it.
    var accelerator: String {
      let keyval: guint =
        KeyEquivalent.special.first { $0.key == key }.map { guint($0.keyval) }
        ?? gdk_unicode_to_keyval(key.character.unicodeScalars.first?.value ?? 0)
      let names: [(EventModifiers, String)] = [
        (.command, "<Control>"), (.option, "<Alt>"), (.shift, "<Shift>"),
      ]
      return names.filter { modifiers.contains($0.0) }.map(\.1).joined()
        + (gdk_keyval_name(keyval).map { String(cString: $0) } ?? "")
    }
  }
#endif
