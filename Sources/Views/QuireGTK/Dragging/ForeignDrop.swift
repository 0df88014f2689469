#if GTK
  import QuireCAdwaita
  import QuireViews

  /// What another program is dragging over a window.
  @MainActor
  final class ForeignDrop {
    private(set) var items: [TransferItem] = []

    init(_ drop: Object, onChange: @escaping () -> Void) {
      var count: gsize = 0
      let names: UnsafePointer<UnsafePointer<CChar>?>? = gdk_content_formats_get_mime_types(
        gdk_drop_get_formats(drop()), &count)
      let mediaTypes: [String] = UnsafeBufferPointer(start: names, count: Int(count)).compactMap {
        $0.map { String(cString: $0) }
      }
      // Text with a stated encoding goes before that with none.
      let offers: [Offer] = mediaTypes.sorted { $0 != "text/plain" && $1 == "text/plain" }
        .compactMap { name in
          UTType(mimeType: name).map {
            Offer($0) { @MainActor [drop] in try await Self.read(name, from: drop) }
          }
        }
      guard let list: Offer = offers.first(where: { $0.type == .url }) else {
        items = [TransferItem(offers: offers)]
        return
      }
      // Only the list itself says what the items are.
      Task { [weak self] in
        let lines: [Substring] = String(decoding: (try? await list.data()) ?? Data(), as: UTF8.self)
          .split(whereSeparator: \.isNewline)
        let urls: [URL] = lines.filter { !$0.hasPrefix("#") }.compactMap { URL(string: String($0)) }
        // A browser offers a picture along with its address.
        let extras: [Offer] =
          urls.contains(where: \.isFileURL) || urls.count > 1
          ? [] : offers.filter { $0.type.conforms(to: .image) }
        self?.items = urls.map { TransferItem(offers: extras + TransferItem($0).offers) }
        onChange()
      }
    }

    private static func read(_ mediaType: String, from drop: Object) async throws -> Data {
      let input: Object? = try await asyncCall { callback, data in
        mediaType.withCString { name in
          var names: [UnsafePointer<CChar>?] = [name, nil]
          gdk_drop_read_async(drop(), &names, G_PRIORITY_DEFAULT, nil, callback, data)
        }
      } finish: {
        gdk_drop_read_finish(drop(), $0, nil, $1).map { Object($0) }
      }
      let output: Object = Object(g_memory_output_stream_new_resizable())
      if let input { try await output.fill(from: input, closing: true) }
      return Data(
        UnsafeRawBufferPointer(
          start: g_memory_output_stream_get_data(output()),
          count: Int(g_memory_output_stream_get_data_size(output()))))
    }
  }
#endif
