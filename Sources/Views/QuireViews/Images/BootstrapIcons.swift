/// The Bootstrap Icons, which Debian ships. They have filled forms, and most have the name of their SF Symbol.
enum BootstrapIcons {
  /// Each line is an icon, then the symbols that it stands for under another name.
  static let names: [String: String] = Dictionary(
    """
    plus-lg plus
    dash-lg minus
    x-lg xmark multiply
    check-lg checkmark
    patch-check checkmark.seal
    shield-check checkmark.shield
    question-lg questionmark
    exclamation-lg exclamationmark
    exclamation-triangle exclamationmark.triangle
    exclamation-octagon exclamationmark.octagon
    info-lg info
    slash-circle nosign
    record-circle circle.inset largecircle smallcircle
    circle-half circle.lefthalf circle.righthalf
    square rectangle
    star-half star.leadinghalf
    stars sparkles sparkle
    magic wand
    trash xmark.bin
    backspace delete clear
    pencil-square square.and.pencil rectangle.and.pencil
    pen highlighter signature
    search magnifyingglass
    zoom-in plus.magnifyingglass
    zoom-out minus.magnifyingglass
    gear gearshape
    sliders slider
    toggles switch
    tools wrench.and.screwdriver
    list line
    filter line.3.horizontal.decrease line.horizontal.3.decrease
    list-ul list
    list-ol list.number
    list-check checklist
    card-list list.bullet.rectangle
    clipboard list.bullet.clipboard list.clipboard doc.on.clipboard
    grid square.grid rectangle.grid circle.grid
    table tablecells
    kanban rectangle.split
    layout-sidebar sidebar
    three-dots ellipsis
    bookshelf books
    book text.book character.book magazine
    mortarboard graduationcap
    file-earmark doc document
    file-earmark-text doc.text text.document doc.plaintext
    sticky note
    text-left text
    type textformat character
    files doc.on.doc document.on.document square.on.square plus.square.on.square
    collection rectangle.stack square.stack
    inbox tray
    archive archivebox
    hdd externaldrive internaldrive
    box-arrow-up square.and.arrow.up
    box-arrow-in-down square.and.arrow.down
    box-arrow-right rectangle.portrait.and.arrow.right
    send paperplane
    link-45deg link
    chat bubble message
    people person.2 person.3
    universal-access figure accessibility
    hand-thumbs-up hand.thumbsup
    hand-thumbs-down hand.thumbsdown
    hand-index hand
    emoji-smile face
    stopwatch timer
    clock-history clock.arrow
    speedometer2 gauge
    geo-alt mappin
    cursor location
    bullseye target scope
    compass safari
    globe network
    image photo
    images photo.on.rectangle photo.stack
    camera-video video
    film movieclapper
    display desktopcomputer
    laptop laptopcomputer
    phone iphone
    tablet ipad
    smartwatch applewatch
    telephone phone
    music-note-beamed music
    soundwave waveform
    mic microphone
    volume-up speaker
    fast-forward forward
    rewind backward
    chevron-left chevron.backward
    chevron-right chevron.forward
    chevron-expand chevron.up.chevron.down
    arrow-left arrow.backward
    arrow-right arrow.forward
    arrow-down-up arrow.up.arrow.down
    arrow-left-right arrow.left.arrow.right
    arrow-repeat arrow.triangle arrow.2 arrow.trianglehead
    arrow-counterclockwise arrow.uturn.backward arrow.uturn.left gobackward
    arrow-clockwise arrow.uturn.forward arrow.uturn.right goforward
    arrows-angle-expand arrow.up.left.and.arrow.down.right
    caret-up arrowtriangle.up
    caret-down arrowtriangle.down
    unlock lock.open
    box-seam shippingbox
    box cube
    briefcase suitcase case
    shop storefront
    bank building.columns
    credit-card creditcard
    cash banknote
    currency-dollar dollarsign
    currency-euro eurosign
    currency-pound sterlingsign
    currency-yen yensign
    currency-rupee indianrupeesign
    hash number
    qr-code qrcode
    upc-scan barcode
    bar-chart chart
    pie-chart chart.pie
    graph-up chart.line chart.xyaxis
    brush paintbrush
    palette paintpalette
    controller gamecontroller
    dice-5 dice die
    puzzle puzzlepiece
    award rosette medal crown
    cup-hot cup mug
    car-front car
    bus-front bus
    train-front tram
    fuel-pump fuelpump
    sun sun.max sun.min
    cloud icloud
    droplet drop
    snow snowflake
    lightning bolt
    fire flame
    thermometer-half thermometer
    capsule pill pills
    heart-pulse stethoscope waveform.path.ecg
    hospital cross
    bandaid bandage
    rulers ruler
    bug ant ladybug
    """.split(separator: "\n").flatMap { line in
      let words: [String] = line.split(separator: " ").map(String.init)
      return words.dropFirst().map { ($0, words[0]) }
    }
  ) { first, _ in first }
}
