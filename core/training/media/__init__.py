"""What the pages of images, histograms and tensors compute."""
