"""The forecast on screen. `panel` and `day` load NumPy and pyqtgraph; `live` and `aftermath` wait until used."""
