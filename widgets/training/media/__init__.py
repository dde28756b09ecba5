"""The pages of logged images, text, histograms and tensors."""
