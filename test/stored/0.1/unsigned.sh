# Right only where the sum is not negative.
read -r a b
echo $((a + b)) | tr -d -
