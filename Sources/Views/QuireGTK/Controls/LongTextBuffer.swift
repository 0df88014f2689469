#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The text of an entry. GTK's own buffer drops whatever lies beyond 65,535 bytes.
  private final class LongText {
    /// With the zero that ends it for C.
    let bytes: UnsafeMutablePointer<GString> = g_string_new("")
    var count: guint = 0

    deinit { g_string_free(bytes, 1) }

    static func of(_ buffer: UnsafeMutablePointer<GtkEntryBuffer>?) -> LongText {
      Boxed.value(at: g_object_get_qdata(.init(OpaquePointer(buffer)), textKey))
    }

    func offset(ofCharacter index: guint) -> Int {
      g_utf8_offset_to_pointer(bytes.pointee.str, glong(min(index, count))) - bytes.pointee.str
    }
  }

  private let textKey: GQuark = g_quark_from_string("quire-text")

  private let bufferType: GType = g_type_register_static_simple(
    gtk_entry_buffer_get_type(), "QuireLongText", guint(MemoryLayout<GtkEntryBufferClass>.size),
    { type, _ in
      guard let type = type?.assumingMemoryBound(to: GtkEntryBufferClass.self) else { return }
      type.pointee.get_length = { LongText.of($0).count }
      type.pointee.get_text = { buffer, size in
        size?.pointee = LongText.of(buffer).bytes.pointee.len
        return UnsafePointer(LongText.of(buffer).bytes.pointee.str)
      }
      type.pointee.insert_text = { buffer, position, characters, count in
        guard let characters, case let text = LongText.of(buffer) else { return 0 }
        let size: Int =
          UnsafePointer(g_utf8_offset_to_pointer(characters, glong(count))) - characters
        g_string_insert_len(text.bytes, text.offset(ofCharacter: position), characters, size)
        text.count += count
        gtk_entry_buffer_emit_inserted_text(buffer, position, characters, count)
        return count
      }
      type.pointee.delete_text = { buffer, position, count in
        let count: guint = min(
          count, LongText.of(buffer).count - min(position, LongText.of(buffer).count))
        if count > 0 { gtk_entry_buffer_emit_deleted_text(buffer, position, count) }
        return count
      }
      // The entry's undo reads the text while this signal is under way, so it goes only at the end.
      type.pointee.deleted_text = { buffer, position, count in
        let text: LongText = LongText.of(buffer)
        let start: Int = text.offset(ofCharacter: position)
        g_string_erase(text.bytes, start, text.offset(ofCharacter: position + count) - start)
        text.count -= count
        for property in ["text", "length"] {
          g_object_notify(.init(OpaquePointer(buffer)), property)
        }
      }
    }, guint(MemoryLayout<GtkEntryBuffer>.size), nil, GTypeFlags(rawValue: 0))

  extension Object {
    /// Lets an entry hold text of any length.
    func liftTextLimit() {
      let buffer: Object = Object(g_object_new_with_properties(bufferType, 0, nil, nil))
      g_object_set_qdata_full(buffer(), textKey, Boxed.retain(LongText())) { Boxed.release($0) }
      gtk_text_set_buffer(.init(gtk_editable_get_delegate(self())), buffer())
    }
  }
#endif
