@_exported import QuireViews
