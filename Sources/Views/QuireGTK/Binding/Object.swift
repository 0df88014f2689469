#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A pointer as Swift imports it. GTK's public structs come typed, and its private ones opaque.
  protocol ObjectPointer {
    init(_ pointer: OpaquePointer)
  }

  extension OpaquePointer: ObjectPointer {
    init(_ pointer: OpaquePointer) { self = pointer }
  }

  extension UnsafeMutablePointer: ObjectPointer {}

  typealias WidgetPointer = UnsafeMutablePointer<GtkWidget>

  /// A strong reference to a GObject. Calling it gives the pointer, as whatever type is expected.
  @MainActor
  final class Object {
    private static var released: [UnsafeMutableRawPointer] = []

    let raw: UnsafeMutableRawPointer

    /// Takes over the reference that a constructor returns.
    init(_ new: OpaquePointer) {
      raw = UnsafeMutableRawPointer(new)
      if g_object_is_floating(raw) != 0 { g_object_ref_sink(raw) }
    }

    convenience init<Instance>(_ new: UnsafeMutablePointer<Instance>) {
      self.init(OpaquePointer(new))
    }

    /// Adds a reference to an object that something else owns.
    convenience init(sharing object: UnsafeMutableRawPointer) {
      self.init(OpaquePointer(g_object_ref_sink(object)))
    }

    /// The object lives until the loop next runs, so that neither a pointer taken from a temporary
    /// reference nor a widget in the middle of its own signal can dangle.
    isolated deinit {
      if Self.released.isEmpty {
        MainLoop.schedule(priority: G_PRIORITY_HIGH) {
          for object in exchange(&Object.released, with: []) { g_object_unref(object) }
        }
      }
      Self.released.append(raw)
    }

    func callAsFunction<Pointer: ObjectPointer>() -> Pointer { Pointer(OpaquePointer(raw)) }

    /// Calls `handler` for a signal, until the object or `owner` is destroyed. The handler must
    /// not hold either strongly.
    func on(
      _ signal: String, owner: Object? = nil, _ handler: @escaping @MainActor (Signal) -> Void
    ) {
      let closure: UnsafeMutablePointer<GClosure> = g_closure_new_simple(
        guint(MemoryLayout<GClosure>.size), nil)
      let box: gpointer = Boxed.retain(handler)
      g_closure_add_finalize_notifier(closure, box) { box, _ in Boxed.release(box) }
      g_closure_set_meta_marshal(closure, box) { _, result, _, arguments, _, box in
        let signal: Signal = Signal(arguments: arguments, result: result)
        let handler: @MainActor (Signal) -> Void = Boxed.value(at: box)
        MainActor.assumeIsolated { handler(signal) }
      }
      if let owner { g_object_watch_closure(owner(), closure) }
      g_signal_connect_closure(raw, signal, closure, 0)
    }

    /// Like ``on(_:_:)``, for what a person does: it is a turn, and a render's own echo is ignored.
    func onInput(_ signal: String, _ handler: @escaping @MainActor (Signal) -> Void) {
      on(signal) { signal in Renderer.act { handler(signal) } }
    }
  }

  /// The arguments of a signal, numbered from 1, and its result.
  struct Signal: @unchecked Sendable {
    let arguments: UnsafePointer<GValue>?
    let result: UnsafeMutablePointer<GValue>?

    func int(_ index: Int) -> Int { Int(g_value_get_int(arguments?.advanced(by: index))) }
    func unsigned(_ index: Int) -> guint { g_value_get_uint(arguments?.advanced(by: index)) }
    func double(_ index: Int) -> Double { g_value_get_double(arguments?.advanced(by: index)) }
    func object(_ index: Int) -> gpointer { g_value_get_object(arguments?.advanced(by: index)) }
    func point(_ index: Int) -> CGPoint { CGPoint(x: double(index), y: double(index + 1)) }

    func string(_ index: Int) -> String {
      String(cString: g_value_get_string(arguments?.advanced(by: index)))
    }

    /// Keeps the click that a gesture reports from every other gesture.
    func claimGesture() {
      gtk_gesture_set_state(OpaquePointer(object(0)), GTK_EVENT_SEQUENCE_CLAIMED)
    }

    func answer(handled: Bool) { g_value_set_boolean(result, handled.gboolean) }
  }

  /// Carries a Swift value through C's `user_data`.
  final class Boxed {
    private let value: Any

    private init(_ value: Any) { self.value = value }

    static func retain(_ value: some Any) -> gpointer {
      Unmanaged.passRetained(Boxed(value)).toOpaque()
    }

    static func release(_ box: gpointer?) {
      if let box { Unmanaged<Boxed>.fromOpaque(box).release() }
    }

    static func value<Value>(at box: gpointer?) -> Value {
      guard let box,
        let value = Unmanaged<Boxed>.fromOpaque(box).takeUnretainedValue().value as? Value
      else { preconditionFailure("GTK passed back something other than a \(Value.self).") }
      return value
    }
  }

  extension Bool {
    var gboolean: gboolean { self ? 1 : 0 }
  }

  extension CGFloat {
    /// The nearest whole number that GTK can take, whatever the value.
    var pixels: Int32 { isNaN ? 0 : Int32(Swift.max(-1e6, Swift.min(rounded(), 1e6))) }
  }

  extension String {
    /// The text without NUL, at which C would cut it.
    var printable: String { utf8.contains(0) ? replacing("\0", with: "\u{FFFD}") : self }

    /// The text for a place where an underscore would mark a mnemonic.
    var withoutMnemonics: String {
      printable.replacingOccurrences(of: "_", with: "__", options: .literal)
    }

    /// The text for a place where it would be read as Pango markup.
    var escaped: String { String(taking: g_markup_escape_text(printable, -1)) }

    /// Copies and frees a string that GLib allocated.
    init(taking pointer: UnsafeMutablePointer<CChar>) {
      self.init(cString: pointer)
      g_free(pointer)
    }
  }
#endif
