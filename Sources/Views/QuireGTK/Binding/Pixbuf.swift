#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Pixels, read and written by the GTK stack's own codecs. It needs no display, and works on any thread.
  package final class Pixbuf {
    let pointer: OpaquePointer

    init?(taking pointer: OpaquePointer?) {
      guard let pointer else { return nil }
      self.pointer = pointer
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(pointer)) }

    /// Decodes a picture, and turns it as its camera says.
    package convenience init?(_ data: Data) {
      self.init(
        taking: Self.decoding(data, headerOnly: false) { gdk_pixbuf_apply_embedded_orientation($0) }
      )
    }

    /// A transparent picture.
    package convenience init?(size: CGSize) {
      self.init(
        taking: gdk_pixbuf_new(
          GDK_COLORSPACE_RGB, 1, 8, max(1, size.width.pixels), max(1, size.height.pixels)))
      gdk_pixbuf_fill(pointer, 0)
    }

    /// The size that a picture would have, from as little of its data as that takes.
    package static func size(of data: Data) -> CGSize? {
      decoding(data, headerOnly: true) { pixbuf in
        let (width, height): (Int, Int) = (
          Int(gdk_pixbuf_get_width(pixbuf)), Int(gdk_pixbuf_get_height(pixbuf))
        )
        let isTurned: Bool =
          gdk_pixbuf_get_option(pixbuf, "orientation").map { atoi($0) > 4 } == true
        return isTurned
          ? CGSize(width: height, height: width) : CGSize(width: width, height: height)
      }
    }

    package var size: CGSize {
      CGSize(width: Int(gdk_pixbuf_get_width(pointer)), height: Int(gdk_pixbuf_get_height(pointer)))
    }

    /// PNG data, or with a quality from 0 to 1, JPEG data. That has white where the picture is transparent.
    package func encoded(jpegQuality quality: CGFloat? = nil) -> Data? {
      let (width, height): (Int32, Int32) = (size.width.pixels, size.height.pixels)
      let opaque: Pixbuf? = quality.flatMap { _ in
        Pixbuf(
          taking: gdk_pixbuf_composite_color_simple(
            pointer, width, height, GDK_INTERP_NEAREST, 255, 8, 0xFFFFFF, 0xFFFFFF))
      }
      var (bytes, count): (UnsafeMutablePointer<CChar>?, gsize) = (nil, 0)
      var keys: [UnsafeMutablePointer<CChar>?] =
        (quality.map { _ in [strdup("quality")] } ?? []) + [nil]
      var values: [UnsafeMutablePointer<CChar>?] =
        (quality.map { [strdup("\(max(0, min(($0 * 100).pixels, 100)))")] } ?? []) + [nil]
      defer { for text in keys + values + [bytes] { g_free(text) } }
      gdk_pixbuf_save_to_bufferv(
        (opaque ?? self).pointer, &bytes, &count, quality == nil ? "png" : "jpeg", &keys, &values,
        nil)
      return bytes.map { Data(bytes: $0, count: Int(count)) }
    }

    /// Lays another picture over this one, stretched to a frame.
    package func draw(_ other: Pixbuf, in frame: CGRect) {
      let part: CGRect = frame.intersection(CGRect(origin: .zero, size: size))
      guard !part.isNull, case (let x, let y) = (part.minX.pixels, part.minY.pixels),
        part.maxX.pixels > x, part.maxY.pixels > y
      else { return }
      gdk_pixbuf_composite(
        other.pointer, pointer, x, y, part.maxX.pixels - x, part.maxY.pixels - y, frame.minX,
        frame.minY,
        frame.width / other.size.width, frame.height / other.size.height, GDK_INTERP_BILINEAR, 255)
    }

    package func fill(_ frame: CGRect, with color: Color.Resolved) {
      guard let dot: Pixbuf = Pixbuf(size: CGSize(width: 1, height: 1)) else { return }
      gdk_pixbuf_fill(
        dot.pointer,
        [color.red, color.green, color.blue, color.opacity].reduce(0) {
          $0 << 8 | guint32(color.byte($1))
        })
      draw(dot, in: frame)
    }

    private static func decoding<Value>(
      _ data: Data, headerOnly: Bool, _ read: (OpaquePointer) -> Value?
    ) -> Value? {
      let loader: UnsafeMutablePointer<GdkPixbufLoader> = gdk_pixbuf_loader_new()
      defer { g_object_unref(loader) }
      data.withUnsafeBytes { bytes in
        for start in stride(from: 0, to: bytes.count, by: 4096) {
          let piece: UnsafeBufferPointer<UInt8> = UnsafeRawBufferPointer(
            rebasing: bytes[start...].prefix(4096)
          ).bindMemory(to: UInt8.self)
          guard gdk_pixbuf_loader_write(loader, piece.baseAddress, gsize(piece.count), nil) != 0
          else { return }
          if headerOnly, gdk_pixbuf_loader_get_pixbuf(loader) != nil { return }
        }
      }
      var error: UnsafeMutablePointer<GError>?
      gdk_pixbuf_loader_close(loader, &error)
      g_clear_error(&error)
      return gdk_pixbuf_loader_get_pixbuf(loader).flatMap(read)
    }
  }
#endif
