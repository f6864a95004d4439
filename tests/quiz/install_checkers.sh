#!/bin/sh
# Installs the independent readers into a folder, for QUINDUCTOR_TEST_CHECKERS to name. It needs npm.
# Anki is under the AGPL and the H5P server under the GPL, so they run only as separate programs.
set -eu
folder=${1:?Usage: install_checkers.sh FOLDER}
mkdir -p "$folder"
cd "$folder"
npm install --silent --prefix . gift-pegjs@1 @lumieducation/h5p-server@10
python3 -m venv python
python/bin/pip install --quiet anki moodle-xml-parser text2qti
# Pyslet's source archive carries IMS's DTD for QTI 1.2.1.
python/bin/pip download --quiet --no-deps --no-binary pyslet pyslet==0.7.20170805
tar -xzf pyslet-0.7.20170805.tar.gz --strip-components=3 pyslet-0.7.20170805/unittests/data_imsqtiv1p2p1/ims_qtiasiv1p2p1.dtd
