#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Offers a drag's items to other programs. Their data is made only when one asks for it.
  @MainActor
  enum DragContent {
    static func provider(of items: [TransferItem]) -> gpointer {
      let provider: gpointer = UnsafeMutableRawPointer(
        g_object_new_with_properties(providerType, 0, nil, nil))
      g_object_set_qdata_full(.init(OpaquePointer(provider)), itemsKey, Boxed.retain(items)) {
        Boxed.release($0)
      }
      return provider
    }

    /// Several items travel together only as lines, of text or of URLs.
    fileprivate static func offers(of provider: UnsafeMutablePointer<GdkContentProvider>?)
      -> [Offer]
    {
      let items: [TransferItem] = Boxed.value(
        at: g_object_get_qdata(.init(OpaquePointer(provider)), itemsKey))
      return (items.first?.offers ?? []).filter { !$0.isPrivate }.compactMap { first in
        let isURL: Bool = first.type.conforms(to: .url)
        guard isURL || first.type.conforms(to: .plainText) else {
          return items.count == 1 ? first : nil
        }
        return Offer(first.type) {
          var lines: [Data] = []
          for offer in items.compactMap({ $0.offers.first { $0.type == first.type } }) {
            lines.append(try await offer.data())
          }
          return Data(
            (lines + (isURL ? [Data()] : [])).joined(separator: Data((isURL ? "\r\n" : "\n").utf8)))
        }
      }
    }

    fileprivate static func write(_ offer: Offer?, to stream: Object, for task: Object) async {
      do {
        let data: Data = try await offer?.data() ?? Data()
        let bytes: OpaquePointer = data.withUnsafeBytes {
          g_bytes_new($0.baseAddress, gsize($0.count))
        }
        let source: Object = Object(g_memory_input_stream_new_from_bytes(bytes))
        g_bytes_unref(bytes)
        try await stream.fill(from: source, closing: false)
        g_task_return_boolean(task(), 1)
      } catch {
        g_task_return_error(
          task(), g_error_new_literal(g_io_error_quark(), 0, "\(error)".printable))
      }
    }
  }

  private let itemsKey: GQuark = g_quark_from_string("quire-items")

  private let providerType: GType = g_type_register_static_simple(
    gdk_content_provider_get_type(), "QuireDragContent",
    guint(MemoryLayout<GdkContentProviderClass>.size),
    { type, _ in
      guard let type = type?.assumingMemoryBound(to: GdkContentProviderClass.self) else { return }
      type.pointee.ref_formats = { provider in
        nonisolated(unsafe) let provider: UnsafeMutablePointer<GdkContentProvider>? = provider
        let names: [String] = MainActor.assumeIsolated {
          DragContent.offers(of: provider).map(\.type.mediaType)
        }
        let formats: OpaquePointer = gdk_content_formats_builder_new()
        // A drag needs some format, even if it only moves rows.
        for name in names + ["application/x-quire-drag"] {
          gdk_content_formats_builder_add_mime_type(formats, name)
        }
        return gdk_content_formats_builder_free_to_formats(formats)
      }
      type.pointee.write_mime_type_async = {
        provider, name, stream, _, cancellable, callback, data in
        nonisolated(unsafe) let (provider, stream, task) = (
          provider, stream, g_task_new(provider, cancellable, callback, data)
        )
        let name: String? = name.map { String(cString: $0) }
        MainActor.assumeIsolated {
          guard let stream, let task else { return }
          let offer: Offer? = DragContent.offers(of: provider).first { $0.type.mediaType == name }
          let (output, result): (Object, Object) = (Object(sharing: stream), Object(task))
          Task { await DragContent.write(offer, to: output, for: result) }
        }
      }
      type.pointee.write_mime_type_finish = { _, result, error in
        g_task_propagate_boolean(result, error)
      }
    }, guint(MemoryLayout<GdkContentProvider>.size), nil, GTypeFlags(rawValue: 0))
#endif
