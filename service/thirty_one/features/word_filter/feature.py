from thirty_one.infra.feature import Feature

FEATURE = Feature(name="word_filter")
