@_exported import QuireQuery
@_exported import QuireViews
