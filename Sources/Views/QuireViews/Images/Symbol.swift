/// What stands in for an SF Symbol.
package enum Symbol: Hashable {
  /// The name of one of the Bootstrap Icons.
  case bootstrap(String)
  /// The name of a symbolic icon in the desktop's theme.
  case icon(String)
  case character(String)

  /// What an unknown symbol shows.
  package static let fallback: String = "◇"

  /// Drops the name's last part until something matches, so that `trash.circle.fill` finds `trash`.
  init?(_ name: String) {
    var parts: [Substring] = name.split(separator: ".")
    while !parts.isEmpty {
      let key: String = parts.joined(separator: ".")
      if let symbol: Symbol = Self.table[key] {
        self = symbol
        return
      }
      parts.removeLast()
    }
    guard let first: Substring = name.split(separator: ".").first,
      first.count == 1 || first.allSatisfy(\.isNumber)
    else { return nil }
    self = .character(first.uppercased())
  }

  /// What stands in for the symbol inside a text, where an icon cannot go.
  var character: String? {
    switch self {
    case .bootstrap: nil
    case .character(let character): character
    case .icon(let name): Self.likenesses[name.replacing("-symbolic", with: "")]
    }
  }

  private static let likenesses: [String: String] = [
    "list-add": "+", "list-remove": "−", "object-select": "✓",
    "window-close": "✕", "starred": "★", "non-starred": "☆", "radio": "○", "checkbox": "☐",
    "checkbox-checked": "☑", "go-previous": "←", "go-next": "→", "go-up": "↑", "go-down": "↓",
    "document-edit": "✎", "emblem-system": "⚙", "emoji-flags": "⚑", "mail-unread": "✉",
    "call-start": "☎", "dialog-warning": "⚠", "help-about": "ⓘ", "document-open-recent": "◷",
    "x-office-calendar": "▦", "view-more-horizontal": "…", "view-refresh": "↻",
  ]

  /// Each line is a stand-in, then the symbols that it stands for.
  static let table: [String: Symbol] = Dictionary(
    """
    list-add plus
    list-remove minus
    user-trash trash bin xmark.bin
    edit-clear delete clear eraser
    document-edit pencil square.and.pencil highlighter rectangle.and.pencil
    object-select checkmark
    checkbox-checked checkmark.square checklist
    checkbox square
    radio circle
    window-close xmark multiply x
    non-starred star
    starred star.fill sparkles sparkle
    semi-starred star.leadinghalf
    system-search magnifyingglass
    zoom-in plus.magnifyingglass
    zoom-out minus.magnifyingglass
    emblem-system gear gearshape
    preferences-system wrench hammer slider switch
    accessories-dictionary book books text.book character.book magazine graduationcap
    user-bookmarks bookmark tag
    user-home house building
    avatar-default person figure
    system-users person.2 person.3
    contact-new person.badge.plus person.crop.circle.badge.plus
    folder folder tray archivebox
    folder-new folder.badge.plus
    text-x-generic doc document note text newspaper
    document-new doc.badge.plus document.badge.plus
    edit-copy doc.on.doc document.on.document square.on.square plus.square.on.square rectangle.stack square.stack
    edit-paste clipboard doc.on.clipboard
    edit-cut scissors
    send-to square.and.arrow.up
    document-save square.and.arrow.down
    mail-send paperplane
    mail-unread envelope
    mail-attachment paperclip
    insert-link link
    x-office-calendar calendar
    document-open-recent clock hourglass
    alarm alarm timer stopwatch
    preferences-system-notifications bell
    notifications-disabled bell.slash
    emoji-flags flag
    view-pin pin
    mark-location mappin map
    find-location location scope target
    web-browser globe safari network
    camera-photo camera
    image-x-generic photo
    camera-video video film movieclapper
    tv tv
    computer desktopcomputer laptopcomputer display
    phone iphone ipad
    call-start phone
    audio-x-generic music waveform
    audio-input-microphone mic microphone
    audio-volume-high speaker
    audio-volume-muted speaker.slash
    audio-headphones headphones
    media-playback-start play
    media-playback-pause pause
    media-playback-stop stop
    media-seek-forward forward
    media-seek-backward backward
    media-playlist-shuffle shuffle
    media-playlist-repeat repeat
    go-previous chevron.left chevron.backward arrow.left arrow.backward
    go-next chevron.right chevron.forward arrow.right arrow.forward
    go-up chevron.up arrow.up hand.thumbsup
    go-down chevron.down arrow.down hand.thumbsdown
    view-sort-descending arrow.up.arrow.down chevron.up.chevron.down
    view-refresh arrow.clockwise arrow.counterclockwise arrow.triangle arrow.2 arrow.trianglehead
    edit-undo arrow.uturn.backward arrow.uturn.left
    edit-redo arrow.uturn.forward arrow.uturn.right
    view-fullscreen arrow.up.left.and.arrow.down.right
    view-more-horizontal ellipsis
    open-menu line.3.horizontal line.horizontal.3
    format-justify-center line.3.horizontal.decrease line.horizontal.3.decrease
    view-list-bullet list
    view-list-ordered list.number
    view-grid square.grid rectangle.grid circle.grid tablecells
    sidebar-show sidebar
    help-about info
    dialog-question questionmark
    dialog-warning exclamationmark.triangle
    emblem-important exclamationmark
    dialog-information lightbulb
    action-unavailable nosign circle.slash
    view-reveal eye
    view-conceal eye.slash
    changes-prevent lock
    changes-allow lock.open
    dialog-password key
    security-high shield
    user-available bubble message quote
    face-smile face
    printer printer
    network-wireless wifi
    package-x-generic shippingbox cube gift bag cart basket briefcase suitcase
    auth-smartcard creditcard banknote wallet
    x-office-presentation chart
    applications-graphics paintbrush paintpalette
    applications-games gamecontroller dice
    emoji-activities sportscourt soccerball trophy dumbbell
    emoji-food fork cup mug carrot birthday
    emoji-nature leaf tree pawprint
    emoji-travel car bus tram bicycle
    airplane-mode airplane
    weather-clear sun
    weather-clear-night moon bed
    weather-overcast cloud icloud
    weather-showers cloud.rain drop umbrella
    weather-snow snowflake
    weather-storm bolt flame
    font-x-generic textformat character
    system-shutdown power
    system-log-out rectangle.portrait.and.arrow.right
    ● circle.fill record
    radio-checked circle.inset largecircle smallcircle
    ■ square.fill rectangle.fill
    ♡ heart suit.heart
    ♥ heart.fill suit.heart.fill
    $ dollarsign
    € eurosign
    £ sterlingsign
    % percent
    # number
    @ at
    """.split(separator: "\n").flatMap { line in
      let words: [String] = line.split(separator: " ").map(String.init)
      let symbol: Symbol =
        words[0].count == 1 ? .character(words[0]) : .icon(words[0] + "-symbolic")
      return words.dropFirst().map { ($0, symbol) }
    }
  ) { first, _ in first }
}
