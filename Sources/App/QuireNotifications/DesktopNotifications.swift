#if GTK
  internal import QuireCAdwaita
#endif

/// The desktop's notification service. Without one, a notification goes to standard error.
@MainActor
enum DesktopNotifications {
  private static var clickHandlers: [UInt32: () -> Void] = [:]

  /// - Returns: The number that the service has given it.
  static func show(_ content: UNNotificationContent, onClick: @escaping () -> Void) -> UInt32? {
    let body: String = [content.subtitle, content.body].filter { !$0.isEmpty }.joined(
      separator: "\n")
    guard
      let number: UInt32 = send(title: content.title, body: body, hasSound: content.sound != nil)
    else {
      try? FileHandle.standardError.write(
        contentsOf: Data("Notification: \(content.title): \(body)\n".utf8))
      return nil
    }
    clickHandlers[number] = onClick
    return number
  }

  #if GTK
    private static let service: String = "org.freedesktop.Notifications"

    private static let bus: OpaquePointer? = {
      guard let bus: OpaquePointer = g_bus_get_sync(G_BUS_TYPE_SESSION, nil, nil) else {
        return nil
      }
      g_dbus_connection_signal_subscribe(
        bus, service, service, "ActionInvoked", nil, nil, GDBusSignalFlags(rawValue: 0),
        { _, _, _, _, _, arguments, _ in
          let number: UInt32 = firstNumber(in: arguments)
          MainActor.assumeIsolated {
            DesktopNotifications.clickHandlers.removeValue(forKey: number)?()
          }
        }, nil, nil)
      return bus
    }()

    static func close(_ number: UInt32) {
      clickHandlers[number] = nil
      call("CloseNotification", [g_variant_new_uint32(number)]).map(g_variant_unref)
    }

    private static func send(title: String, body: String, hasSound: Bool) -> UInt32? {
      // The service reads the body as markup, and the title as it is.
      let markup: UnsafeMutablePointer<CChar> = g_markup_escape_text(body, -1)
      defer { g_free(markup) }
      let hints: String =
        hasSound ? "{'sound-name': <'message-new-instant'>}" : "{'suppress-sound': <true>}"
      let name: String =
        g_get_application_name().map { String(cString: $0) } ?? ProcessInfo.processInfo.processName
      let arguments: [OpaquePointer?] = [
        g_variant_new_string(name), g_variant_new_uint32(0), g_variant_new_string(""),
        g_variant_new_string(title),
        g_variant_new_string(markup), g_variant_parse(nil, "['default', 'Open']", nil, nil, nil),
        g_variant_parse(nil, hints, nil, nil, nil), g_variant_new_int32(-1),
      ]
      guard let reply: OpaquePointer = call("Notify", arguments) else { return nil }
      defer { g_variant_unref(reply) }
      return firstNumber(in: reply)
    }

    private static func call(_ method: String, _ arguments: [OpaquePointer?]) -> OpaquePointer? {
      bus.flatMap {
        g_dbus_connection_call_sync(
          $0, service, "/org/freedesktop/Notifications", service, method,
          g_variant_new_tuple(arguments, gsize(arguments.count)), nil, GDBusCallFlags(rawValue: 0),
          2000, nil, nil)
      }
    }
  #else
    static func close(_ number: UInt32) { clickHandlers[number] = nil }

    private static func send(title: String, body: String, hasSound: Bool) -> UInt32? { nil }
  #endif
}

#if GTK
  private func firstNumber(in tuple: OpaquePointer?) -> UInt32 {
    let first: OpaquePointer = g_variant_get_child_value(tuple, 0)
    defer { g_variant_unref(first) }
    return g_variant_get_uint32(first)
  }
#endif
