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
      (GDK_KEY_Menu, .menu), (GDK_KEY_ISO_Left_Tab, .tab), (GDK_KEY_ISO_Enter, .return),
      (GDK_KEY_Home, .home),
      (GDK_KEY_End, .end), (GDK_KEY_Page_Up, .pageUp), (GDK_KEY_Page_Down, .pageDown),
    ]
  }

  extension KeyboardShortcut {
    /// The shortcuts that a key press may stand for, the likeliest first.
    static func meanings(of event: OpaquePointer) -> [KeyboardShortcut] {
      let state: guint = gdk_event_get_modifier_state(event).rawValue
      guard state & (GDK_SUPER_MASK.rawValue | GDK_HYPER_MASK.rawValue) == 0 else { return [] }
      let typed: guint = gdk_key_event_get_keyval(event)
      let keys: [(place: GdkKeymapKey, keyval: guint)] = symbols(
        ofKey: gdk_key_event_get_keycode(event), event)
      let isShifted: Bool = state & GDK_SHIFT_MASK.rawValue != 0
      let layout: Int32 = Int32(gdk_key_event_get_layout(event))

      // Shift is part of typing a sign such as "?", unless the shortcut names it.
      let isSign: Bool =
        Unicode.Scalar(gdk_keyval_to_unicode(typed)).map {
          $0 > " " && !$0.properties.isAlphabetic && $0 != "\u{7F}"
        } == true
      let unshifted: guint = state & ~GDK_SHIFT_MASK.rawValue
      var found: [(guint, guint)] = [(typed, state)] + (isSign ? [(typed, unshifted)] : [])
      // GTK's own match takes a key of another layout, if this one has no such key.
      for (place, keyval) in keys {
        let isMatch: Bool =
          gdk_key_event_matches(event, keyval, GdkModifierType(rawValue: state))
          != GDK_KEY_MATCH_NONE
        if isMatch || isShifted && place.level == 0 && place.group == layout {
          found.append((keyval, state))
        }
      }
      return found.compactMap(KeyboardShortcut.init).reduce(into: []) {
        if !$0.contains($1) { $0.append($1) }
      }
    }

    /// What one key types, in every layout and at every level.
    private static func symbols(ofKey code: guint, _ event: OpaquePointer) -> [(
      GdkKeymapKey, guint
    )] {
      var (places, keyvals, count):
        (UnsafeMutablePointer<GdkKeymapKey>?, UnsafeMutablePointer<guint>?, Int32) = (nil, nil, 0)
      gdk_display_map_keycode(gdk_event_get_display(event), code, &places, &keyvals, &count)
      defer {
        g_free(places)
        g_free(keyvals)
      }
      return Array(
        zip(
          UnsafeBufferPointer(start: places, count: Int(count)),
          UnsafeBufferPointer(start: keyvals, count: Int(count))))
    }

    private init?(keyval: guint, state: guint) {
      var modifiers: EventModifiers = []
      if state & GDK_SHIFT_MASK.rawValue != 0 { modifiers.insert(.shift) }
      if state & GDK_CONTROL_MASK.rawValue != 0 { modifiers.insert(.command) }
      if state & GDK_ALT_MASK.rawValue != 0 { modifiers.insert(.option) }

      if keyval == GDK_KEY_F10, modifiers == .shift {
        self.init(.menu, modifiers: [])
      } else if let special = KeyEquivalent.special.first(where: { $0.keyval == keyval }) {
        self.init(special.key, modifiers: modifiers)
      } else if let scalar = Unicode.Scalar(gdk_keyval_to_unicode(keyval)), scalar != "\0" {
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
